/* Facts about this machine, this user and this program. */
#pragma once

#include <glib.h>

/* Where the platform keeps a user's application data. */
const char *ms_system_data_folder(void);

/* Where throwaway files go: the user's choice, or else memory if there is plenty, since a browser
 * syncs many small files as it starts. */
const char *ms_system_scratch_folder(void);

/* The path of one of MonoSurf's programs, which are installed side by side, and near the library.
 */
char *ms_system_program_path(const char *name);

gboolean ms_system_is_root(void);

/* Gives freed memory back to the system. */
void ms_system_release_memory(void);

/* Whether a window could be shown. */
gboolean ms_system_has_display(void);

/* Takes away other accounts' access to an existing folder. Fails if it is not this user's. */
gboolean ms_system_make_private(const char *folder, GError **error);
