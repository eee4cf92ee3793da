/* Where the person's everyday browsers look for native messaging hosts. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;
    char *data_folder;        /* its user data directory, which may not exist yet */
    const char *confinement;  /* "snap", "flatpak" or NULL */
    const char *system_hosts; /* where a package puts a manifest for every account, or NULL */
} MsEverydayBrowser;

/* Of MsEverydayBrowser: each that is installed, or has left a data folder. */
GPtrArray *ms_everyday_browsers(void);

/* Makes `link` start `program`, with `link` as its argv[0]. Replaces what was there. */
gboolean ms_program_link(const char *program, const char *link, GError **error);
