/* Errors are GErrors that also carry a stable reason for programs and a hint for people. */
#pragma once

#include <glib.h>

#define MS_ERROR ms_error_quark()

/* Each value is the exit code of a command that ends this way. */
typedef enum {
    MS_ERROR_FAILED = 1,
    MS_ERROR_USAGE = 2,
    MS_ERROR_CHECK = 3,
    MS_ERROR_TIMEOUT = 4,
    MS_ERROR_REFUSED = 5,
    MS_ERROR_LOGIN = 6,
    MS_ERROR_NAVIGATION = 7,
    MS_ERROR_BROWSER = 8,
    MS_ERROR_UNPROVEN = 9,
} MsErrorCode;

GQuark ms_error_quark(void);

/* `reason` is a static snake_case word, which --json prints as the error's "code". */
void ms_error_set(GError **error, MsErrorCode code, const char *reason, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* As ms_error_set, and is FALSE, so that a function can end in `return ms_fail(...)`. */
#define ms_fail(...) (ms_error_set(__VA_ARGS__), FALSE)

/* Says what to do about the error just set; usually a command to type. */
void ms_error_set_hint(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* As ms_error_set_hint, and is FALSE. */
#define ms_hint(...) (ms_error_set_hint(__VA_ARGS__), FALSE)

/* Keeps the message and hint of the error just set, and changes what it counts as. */
void ms_error_recast(GError **error, MsErrorCode code, const char *reason);

/* These take any GError: one from another domain is MS_ERROR_FAILED, "failed", with no hint. */
MsErrorCode ms_error_get_code(const GError *error);
const char *ms_error_get_reason(const GError *error);
const char *ms_error_get_hint(const GError *error);

/* FALSE for NULL. */
gboolean ms_error_is(const GError *error, const char *reason);

/* For work that goes on after an error: keeps a copy of the one with the highest code, so that a
 * refusal outranks a plain failure, and of those the first. `next` may be NULL. */
void ms_error_keep_worst(GError **worst, const GError *next);
