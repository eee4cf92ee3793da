#include "fuzz.h"

/* What a stream takes without a reader. */
#define STREAM_ROOM 32768

/* GLib's own way to die is a trap, after which libFuzzer does not keep the input. */
static void abort_on_warning(const char *domain, GLogLevelFlags level, const char *message,
                             gpointer data)
{
    g_log_default_handler(domain, level, message, data);
    if (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING))
        abort();
}

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    g_log_set_default_handler(abort_on_warning, NULL);
    g_autofree char *text = g_malloc0(size + 1);
    memcpy(text, data, size);
    ms_fuzz(text, size);
    return 0;
}

MsStream *ms_fuzz_stream(const char *text, gsize length, MsStream **peer)
{
    MsStream *stream = NULL;
    g_assert_true(ms_stream_pair(&stream, peer, NULL));
    g_autoptr(GString) messages = g_string_new_len(text, (gssize)MIN(length, STREAM_ROOM));
    for (gsize i = 0; i < messages->len; i++)
        if (messages->str[i] == '\n')
            messages->str[i] = '\0';
    ms_stream_write(*peer, messages->str, messages->len + 1);
    return stream;
}

MsStore *ms_fuzz_hasten(MsStore *store)
{
    g_assert_true(store && ms_store_run(store, NULL, "PRAGMA synchronous = OFF", "") &&
                  ms_store_run(store, NULL, "PRAGMA journal_mode = MEMORY", "") &&
                  ms_store_run(store, NULL, "PRAGMA locking_mode = EXCLUSIVE", ""));
    return store;
}

void ms_fuzz_assert_printable(const char *text)
{
    g_assert_true(g_utf8_validate(text, -1, NULL));
    g_assert_null(strchr(text, '\033'));
    g_assert_null(strstr(text, "\xc2\x9b"));
}
