/* Chrome's native messaging on the standard streams: a 32-bit length in the machine's byte order,
 * then that many bytes of JSON. */
#pragma once

#include "base/secret.h"

/* NULL with no error at the end of the input. After an error ("truncated", "too_large"), nothing
 * more can be read. */
MsSecretBuffer *ms_frame_read(GError **error);

gboolean ms_frame_write(const MsJson *message);
