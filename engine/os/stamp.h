#pragma once

/* Text that differs whenever the file at `path` has been written or replaced; empty if there is no
 * such file. */
char *ms_file_stamp(const char *path);
