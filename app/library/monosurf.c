#include "monosurf.h"

#include "base/error.h"
#include "command/render.h"
#include "console.h"
#include "os/terminal.h"

typedef struct {
    MonosurfTextCallback function;
    void *data;
} TextSink;

struct Monosurf {
    char *name;
    TextSink output;
    TextSink result;
    TextSink note;
    MonosurfErrorCallback on_error;
    void *error_data;

    MsHost console;
    GMutex mutex;
    MsCancel *cancel; /* of the command that is running */
};

Monosurf *monosurf_new(const char *name)
{
    Monosurf *monosurf = g_new0(Monosurf, 1);
    monosurf->name = g_strdup(name ? name : "monosurf");
    g_mutex_init(&monosurf->mutex);
    return monosurf;
}

void monosurf_free(Monosurf *monosurf)
{
    if (!monosurf)
        return;
    g_mutex_clear(&monosurf->mutex);
    g_free(monosurf->name);
    g_free(monosurf);
}

void monosurf_on_output(Monosurf *monosurf, MonosurfTextCallback callback, void *data)
{
    monosurf->output = (TextSink){callback, data};
}

void monosurf_on_result(Monosurf *monosurf, MonosurfTextCallback callback, void *data)
{
    monosurf->result = (TextSink){callback, data};
}

void monosurf_on_note(Monosurf *monosurf, MonosurfTextCallback callback, void *data)
{
    monosurf->note = (TextSink){callback, data};
}

void monosurf_on_error(Monosurf *monosurf, MonosurfErrorCallback callback, void *data)
{
    monosurf->on_error = callback;
    monosurf->error_data = data;
}

/* Puts the host program's name wherever our own words tell the user what to type. */
static char *renamed(const Monosurf *monosurf, const char *text)
{
    g_autoptr(GRegex) mention = g_regex_new("(?<![\\w/.-])monosurf(?= )", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(mention, text ? text : "", -1, 0, monosurf->name, 0, NULL);
}

static gboolean write_output(const MsHost *host, const char *text, gsize length, GError **error)
{
    const Monosurf *monosurf = host->data;
    const TextSink *sink = monosurf->output.function ? &monosurf->output : &monosurf->result;
    if (!sink->function)
        return monosurf->console.write(&monosurf->console, text, length, error);
    sink->function(text, length, sink->data);
    return TRUE;
}

static void write_note(const MsHost *host, const char *text)
{
    const Monosurf *monosurf = host->data;
    g_autofree char *note = renamed(monosurf, text);
    if (monosurf->note.function)
        monosurf->note.function(note, strlen(note), monosurf->note.data);
    else
        monosurf->console.note(&monosurf->console, note);
}

static void deliver_result(const Monosurf *monosurf, MsCall *call, GError **error)
{
    if (call->text && ms_call_is_about_usage(call)) {
        g_autofree char *text = renamed(monosurf, call->text->str);
        g_string_assign(call->text, text);
    }
    if (monosurf->result.function && call->result) {
        g_autofree char *json = ms_json_print(call->result, MS_JSON_COMPACT);
        monosurf->result.function(json, strlen(json), monosurf->result.data);
    }
    if (monosurf->result.function && !monosurf->output.function)
        return;
    g_autoptr(GString) output = g_string_new(NULL);
    ms_render_result(output, call,
                     !monosurf->output.function && ms_terminal_is_attached(MS_STANDARD_OUTPUT));
    if (output->len > 0)
        write_output(call->host, output->str, output->len, error);
}

static int deliver_error(const Monosurf *monosurf, GError **error, MsFormat format)
{
    g_autofree char *hint = renamed(monosurf, ms_error_get_hint(*error));
    if (*hint)
        ms_error_set_hint(error, "%s", hint);
    if (monosurf->on_error)
        monosurf->on_error(ms_error_get_reason(*error), (*error)->message, hint,
                           monosurf->error_data);
    else
        ms_console_report(*error, format);
    return ms_error_get_code(*error);
}

static void set_running(Monosurf *monosurf, MsCancel *cancel)
{
    g_mutex_lock(&monosurf->mutex);
    monosurf->cancel = cancel;
    g_mutex_unlock(&monosurf->mutex);
}

int monosurf_run(Monosurf *monosurf, int argc, const char *const *argv)
{
    g_autofree const char **words = g_new0(const char *, MAX(argc, 0) + 1);
    for (int i = 0; i < argc; i++)
        words[i] = argv[i];

    g_autoptr(MsCancel) cancel = ms_cancel_new();
    monosurf->console = ms_console_host(cancel);
    gboolean captured = monosurf->output.function || monosurf->result.function;
    MsHost host = captured ? (MsHost){.cancel = cancel} : monosurf->console;
    host.write = write_output;
    host.note = write_note;
    host.data = monosurf;

    g_autoptr(MsCall) call = ms_call_new(&host);
    g_autoptr(GError) error = NULL;
    set_running(monosurf, cancel);
    ms_call_run(call, words, &error);
    set_running(monosurf, NULL);
    deliver_result(monosurf, call, error ? NULL : &error);
    return error ? deliver_error(monosurf, &error, call->format) : 0;
}

void monosurf_cancel(Monosurf *monosurf)
{
    g_mutex_lock(&monosurf->mutex);
    if (monosurf->cancel)
        ms_cancel_trigger(monosurf->cancel);
    g_mutex_unlock(&monosurf->mutex);
}

const char *monosurf_version(void)
{
    return MS_VERSION;
}
