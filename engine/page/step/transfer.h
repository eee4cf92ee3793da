/* Files into and out of a page, with no dialog of the system's. */
#pragma once

#include "page/step/target.h"

/* The target is a file input, or something whose click opens a file chooser. `paths` is an array.
 */
gboolean ms_step_upload(MsStep *step, const char *target, const MsJson *paths, MsAim *aim,
                        GError **error);

/* Until the step ends, the session's downloads go into `folder`; then the keeper drops them. */
gboolean ms_step_divert_downloads(MsStep *step, const char *folder, GError **error);

/* Clicks the target, and replaces `path` by the download that follows, once it is whole. It passes
 * through `folder`. Returns {path, bytes}. */
MsJson *ms_step_download(MsStep *step, const char *target, const char *folder, const char *path,
                         MsAim *aim, GError **error);
