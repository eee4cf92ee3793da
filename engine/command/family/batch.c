#include "base/error.h"
#include "base/file.h"
#include "command/crew.h"
#include "command/session-params.h"
#include "os/cancel.h"

#define MOST_JOBS 64
#define LONGEST_INPUT (64 * MS_MIB)
#define BOM "\xef\xbb\xbf"

typedef struct {
    const MsCall *call;
    MsCrew *crew;
    GString *line;
    guint number;
    guint jobs;
    char previous;
} Reader;

static gboolean is_wanted(const Reader *reader)
{
    return ms_cancel_check(ms_crew_stop(reader->crew), NULL) &&
           ms_cancel_check(reader->call->host->cancel, NULL);
}

static void end_line(Reader *reader)
{
    const char *text = reader->line->str;
    MsJob *job = ms_job_new(reader->call, ++reader->number,
                            g_str_has_prefix(text, BOM) ? text + strlen(BOM) : text);
    reader->jobs += job != NULL;
    if (job)
        ms_crew_add(reader->crew, job);
    g_string_truncate(reader->line, 0);
}

static gboolean take_text(Reader *reader, const char *text, gsize length, GError **error)
{
    if (memchr(text, '\0', length)) {
        ms_error_set(error, MS_ERROR_USAGE, "usage", "the commands are not UTF-8 text");
        return ms_hint(error, "If the file is UTF-16, save it again as UTF-8");
    }
    for (gsize i = 0; i < length && is_wanted(reader); reader->previous = text[i++]) {
        if (text[i] != '\r' && text[i] != '\n')
            g_string_append_c(reader->line, text[i]);
        else if (text[i] == '\r' || reader->previous != '\r')
            end_line(reader);
    }
    return reader->line->len <= LONGEST_INPUT ||
           ms_fail(error, MS_ERROR_USAGE, "usage", "line %u is longer than the limit of 64 MiB",
                   reader->number + 1);
}

/* A line starts as soon as it has come, so that a program can talk to a batch through pipes. */
static gboolean take_input(Reader *reader, GError **error)
{
    const MsHost *host = reader->call->host;
    if (!host->read)
        return ms_fail(error, MS_ERROR_USAGE, "usage", "FILE is missing");
    char block[16384];
    gssize count = 0;
    while ((count = host->read(host, block, sizeof block, ms_crew_stop(reader->crew), error)) > 0)
        if (!take_text(reader, block, count, error))
            return FALSE;
    return count == 0;
}

/* NULL for the standard input. */
static const char *file_of(const MsCall *call)
{
    const char *path = ms_call_string(call, "file");
    return g_strcmp0(path, "-") == 0 ? NULL : path;
}

static gboolean take_lines(Reader *reader, GError **error)
{
    const char *path = file_of(reader->call);
    if (!path)
        return take_input(reader, error);
    g_autoptr(GString) text = ms_file_read(path, LONGEST_INPUT, error);
    return text && take_text(reader, text->str, text->len, error);
}

static gboolean batch(MsCall *call, GError **error)
{
    if (ms_call_number(call, "jobs") > MOST_JOBS)
        return ms_fail(error, MS_ERROR_USAGE, "usage", "--jobs is limited to %d", MOST_JOBS);
    if (call->format == MS_FORMAT_CSV || call->format == MS_FORMAT_MARKDOWN)
        return ms_fail(error, MS_ERROR_USAGE, "usage", "a batch prints only lines of JSON");

    g_autoptr(GString) line = g_string_new(NULL);
    Reader reader = {call, ms_crew_new(call), line};
    gboolean whole = take_lines(&reader, error);
    if (whole && is_wanted(&reader))
        end_line(&reader);
    /* A file of checks that was emptied by mistake must not pass. */
    if (whole && !reader.jobs && file_of(call) && is_wanted(&reader))
        whole = ms_fail(error, MS_ERROR_USAGE, "usage", "%s holds no commands", file_of(call));
    return ms_crew_finish(reader.crew, whole ? error : NULL) && whole;
}

static const MsParam batch_params[] = {
    {"file", MS_PARAM_FILE, NULL, "The commands, one a line; without it, standard input",
     MS_PARAM_POSITIONAL},
    {"jobs", MS_PARAM_COUNT, "N", "Run this many at once", .letter = 'j', .fallback = "4"},
    {"per-site", MS_PARAM_COUNT, "N", "But no more than this on one site", .fallback = "6"},
    {"bail", MS_PARAM_FLAG, NULL, "Start no more after one has failed"},
    {"timeout", MS_PARAM_DURATION, "TIME", "Give up on a command after this long"},
    {"profile", MS_PARAM_TEXT, "NAME", "Use this profile", .suggest = ms_profile_names,
     .excludes = "session"},
    {"ephemeral", MS_PARAM_FLAG, NULL, "Use one throwaway browser, whatever profiles there are",
     .excludes = "session"},
    MS_BROWSER_PARAM,
    {"headed", MS_PARAM_FLAG, NULL, "Show the browser's window"},
    {"cdp-url", MS_PARAM_TEXT, "URL", "Spread the commands over these running browsers",
     MS_PARAM_REPEATED, .excludes = "session"},
    {0},
};

static const MsCommand commands[] = {
    {
        .path = "batch",
        .summary = "Run many commands at once, and print a line of JSON for each",
        .details = "A line is quoted as in a shell, and its own options win over the batch's. "
                   "Pages open side by side, each in its own tab; writes and other commands run "
                   "alone, in their turn.",
        .params = {batch_params},
        .examples = MS_EXAMPLES("batch pages.txt --jobs 8", "batch checks.txt --bail",
                                "batch pages.txt --cdp-url http://localhost:9222 "
                                "--cdp-url http://localhost:9223"),
        .effect = MS_EFFECT_CHANGES,
        .run = batch,
    },
    {0},
};

const MsFamily ms_batch_family = {"Pages", 24, commands};
