#include "base/error.h"

typedef struct {
    const char *reason;
    char *hint;
} MsErrorPrivate;

static void ms_error_private_init(MsErrorPrivate *details)
{
    *details = (MsErrorPrivate){.reason = "failed"};
}

static void ms_error_private_copy(const MsErrorPrivate *from, MsErrorPrivate *to)
{
    *to = (MsErrorPrivate){.reason = from->reason, .hint = g_strdup(from->hint)};
}

static void ms_error_private_clear(MsErrorPrivate *details)
{
    g_free(details->hint);
}

G_DEFINE_EXTENDED_ERROR(MsError, ms_error)

void ms_error_set(GError **error, MsErrorCode code, const char *reason, const char *format, ...)
{
    if (!error)
        return;
    va_list values;
    va_start(values, format);
    GError *created = g_error_new_valist(MS_ERROR, code, format, values);
    va_end(values);
    ms_error_get_private(created)->reason = reason;
    g_propagate_error(error, created);
}

/* Gives an error from another library room for a reason and a hint. */
static MsErrorPrivate *adopt(GError **error)
{
    if ((*error)->domain != MS_ERROR) {
        g_autoptr(GError) foreign = g_steal_pointer(error);
        *error = g_error_new_literal(MS_ERROR, MS_ERROR_FAILED, foreign->message);
    }
    return ms_error_get_private(*error);
}

void ms_error_set_hint(GError **error, const char *format, ...)
{
    if (!error || !*error)
        return;
    va_list values;
    va_start(values, format);
    char *hint = g_strdup_vprintf(format, values);
    va_end(values);

    MsErrorPrivate *details = adopt(error);
    g_free(details->hint);
    details->hint = hint;
}

void ms_error_recast(GError **error, MsErrorCode code, const char *reason)
{
    if (!error || !*error)
        return;
    adopt(error)->reason = reason;
    (*error)->code = code;
}

MsErrorCode ms_error_get_code(const GError *error)
{
    return error->domain == MS_ERROR ? (MsErrorCode)error->code : MS_ERROR_FAILED;
}

const char *ms_error_get_reason(const GError *error)
{
    return error->domain == MS_ERROR ? ms_error_get_private(error)->reason : "failed";
}

const char *ms_error_get_hint(const GError *error)
{
    return error->domain == MS_ERROR ? ms_error_get_private(error)->hint : NULL;
}

gboolean ms_error_is(const GError *error, const char *reason)
{
    return error && g_str_equal(ms_error_get_reason(error), reason);
}

void ms_error_keep_worst(GError **worst, const GError *next)
{
    if (next && (!*worst || ms_error_get_code(next) > ms_error_get_code(*worst))) {
        g_clear_error(worst);
        *worst = g_error_copy(next);
    }
}
