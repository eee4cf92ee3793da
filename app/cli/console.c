#include "console.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "command/render.h"
#include "os/terminal.h"
#include "profile-screen.h"

#define LONGEST_INPUT (64 * MS_MIB)
#define BOM "\xef\xbb\xbf"
#define RED "\033[1;31m"
#define DIM "\033[2m"
#define ERASE_LINE "\r\033[K"

/* Appends a label, in colour if a person will see it, and then text that may be a page's. */
static void append_labelled(GString *out, const char *colour, const char *label, const char *text)
{
    const char *refusal = g_getenv("NO_COLOR");
    if (ms_terminal_is_attached(MS_STANDARD_ERROR) && (!refusal || !*refusal))
        g_string_append_printf(out, "%s%s:\033[0m ", colour, label);
    else
        g_string_append_printf(out, "%s: ", label);
    ms_text_append_printable(out, text);
    g_string_append_c(out, '\n');
}

static void show_progress(G_GNUC_UNUSED const MsHost *host, const char *text)
{
    static gboolean shown;
    g_autoptr(GString) line = g_string_new(shown ? ERASE_LINE : "");
    ms_text_append_line(line, text);
    shown = *text != '\0';
    ms_terminal_write(MS_STANDARD_ERROR, line->str, line->len, NULL, NULL);
}

static void write_to_stderr(const GString *text)
{
    show_progress(NULL, "");
    ms_terminal_write(MS_STANDARD_ERROR, text->str, text->len, NULL, NULL);
}

static gboolean write_output(const MsHost *host, const char *text, gsize length, GError **error)
{
    if (host->progress && ms_terminal_is_attached(MS_STANDARD_OUTPUT))
        show_progress(host, "");
    return ms_terminal_write(MS_STANDARD_OUTPUT, text, length, host->cancel, error);
}

static void note(G_GNUC_UNUSED const MsHost *host, const char *text)
{
    g_autoptr(GString) line = g_string_new(NULL);
    append_labelled(line, DIM, "note", text);
    write_to_stderr(line);
}

static void report(G_GNUC_UNUSED const MsHost *host, const char *text)
{
    g_autoptr(GString) line = g_string_new(NULL);
    ms_text_append_printable(line, text);
    write_to_stderr(g_string_append_c(line, '\n'));
}

static char *ask(const MsHost *host, const char *question)
{
    g_autoptr(GString) text = g_string_new(NULL);
    ms_text_append_printable(text, question);
    write_to_stderr(text);

    /* A terminal delivers one line for each read. */
    char line[1024];
    gssize length = ms_terminal_read(line, sizeof line, host->cancel, NULL);
    return length > 0 ? g_strchomp(g_strndup(line, length)) : NULL;
}

static gpointer await_enter(gpointer done)
{
    char line[1024];
    if (ms_terminal_read(line, sizeof line, NULL, NULL) > 0)
        ms_cancel_trigger(done);
    return NULL;
}

static MsCancel *await_done(G_GNUC_UNUSED const MsHost *host)
{
    static MsCancel *done;
    done = ms_cancel_new();
    g_thread_unref(g_thread_new("enter", await_enter, done));
    return done;
}

/* The BOM and the last line break are an editor's or a shell's, not part of the text. */
static char *read_input(const MsHost *host, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    char block[16384];
    gssize count = 0;
    while (text->len <= LONGEST_INPUT &&
           (count = ms_terminal_read(block, sizeof block, host->cancel, error)) > 0)
        g_string_append_len(text, block, count);
    if (count < 0)
        return NULL;
    if (text->len > LONGEST_INPUT || strlen(text->str) < text->len) {
        ms_error_set(error, MS_ERROR_USAGE, "usage", "the input is %s",
                     text->len > LONGEST_INPUT ? "larger than the limit of 64 MiB"
                                               : "not UTF-8 text");
        return NULL;
    }
    gsize start = g_str_has_prefix(text->str, BOM) ? strlen(BOM) : 0;
    gsize ending = g_str_has_suffix(text->str, "\n") + g_str_has_suffix(text->str, "\r\n");
    g_string_erase(g_string_truncate(text, text->len - ending), 0, (gssize)start);
    return g_string_free(g_steal_pointer(&text), FALSE);
}

static gssize read_more(const MsHost *host, void *buffer, gsize size, MsCancel *stop,
                        GError **error)
{
    GPollFD sources[] = {ms_cancel_source(stop), ms_terminal_input_source()};
    if (!ms_wait(sources, G_N_ELEMENTS(sources), host->cancel, MS_NO_DEADLINE, error))
        return -1;
    return sources[0].revents ? 0 : ms_terminal_read(buffer, size, host->cancel, error);
}

MsHost ms_console_host(MsCancel *cancel)
{
    gboolean person =
        ms_terminal_is_attached(MS_STANDARD_INPUT) && ms_terminal_is_attached(MS_STANDARD_ERROR);
    return (MsHost){
        .cancel = cancel,
        .write = write_output,
        .note = note,
        .report = report,
        .progress = ms_terminal_is_attached(MS_STANDARD_ERROR) ? show_progress : NULL,
        .ask = person ? ask : NULL,
        .await_done = await_done,
        .read_input = read_input,
        .read = read_more,
        .show_profiles =
            person && ms_terminal_is_attached(MS_STANDARD_OUTPUT) ? ms_profile_screen_show : NULL,
    };
}

int ms_console_report(const GError *error, MsFormat format)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (format == MS_FORMAT_JSON || format == MS_FORMAT_JSONL) {
        g_autoptr(MsJson) details = ms_render_error(error);
        ms_json_write_format(text, "{'error':%p}\n", details);
    } else {
        append_labelled(text, RED, "error", error->message);
        if (ms_error_get_hint(error))
            append_labelled(text, DIM, "hint", ms_error_get_hint(error));
    }
    /* Whoever pressed Ctrl-C, or closed the pipe, knows. */
    if (!ms_error_is(error, "cancelled") && !ms_error_is(error, "closed_pipe"))
        write_to_stderr(text);
    return ms_error_get_code(error);
}

int ms_console_finish(MsCall *call, const GError *error)
{
    /* A large result would be held three times over. */
    if (call->text && call->format == MS_FORMAT_TEXT)
        g_clear_pointer(&call->result, ms_json_free);
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(GError) write_error = NULL;
    ms_render_result(output, call, ms_terminal_is_attached(MS_STANDARD_OUTPUT));
    write_output(call->host, output->str, output->len, &write_error);
    return error || write_error ? ms_console_report(error ? error : write_error, call->format) : 0;
}
