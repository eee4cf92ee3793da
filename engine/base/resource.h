/* Files that the build embeds, named by their path in the repository. */
#pragma once

#include <glib.h>

typedef struct {
    const char *path;
    const char *text; /* NUL-terminated, even if it is an image */
    gsize size;
} MsResource;

/* Sorted by path, and ended by a NULL path. */
extern const MsResource ms_resources[];

/* NULL if there is no such file. */
const char *ms_resource_get(const char *path);

/* Joins an embedded ES module and all that it imports into one JavaScript expression, whose value
 * is the module's default export. An import stands on one line and renames nothing. */
char *ms_resource_link_script(const char *path);
