#include "command/job.h"

#include "base/error.h"
#include "base/url.h"
#include "command/parse.h"
#include "command/render.h"
#include "session/spare.h"

static gboolean read_list(GPtrArray *words, const char *text, GError **error)
{
    g_autoptr(MsJson) list = ms_json_parse(text, -1, MS_JSON_STRICT, error);
    if (!list)
        ms_error_recast(error, MS_ERROR_USAGE, "usage");
    ms_json_foreach(word, list)
        g_ptr_array_add(words, ms_json_to_text(word));
    return list != NULL;
}

static gboolean read_words(GPtrArray *words, const char *text, GError **error)
{
    if (!g_utf8_validate(text, -1, NULL))
        return ms_fail(error, MS_ERROR_USAGE, "usage", "the line is not UTF-8 text");
    if (*text == '[')
        return read_list(words, text, error);
    g_auto(GStrv) quoted = NULL;
    if (!g_shell_parse_argv(text, NULL, &quoted, NULL))
        return ms_fail(error, MS_ERROR_USAGE, "usage",
                       "the line has an open quote, or ends in a backslash");
    for (char **word = quoted; *word; word++)
        g_ptr_array_add(words, g_strdup(*word));
    return TRUE;
}

/* Where the line's options end: at "--", or at the NULL after its last word. */
static guint end_of_options(const MsJob *job)
{
    guint end = 0;
    while (job->words->pdata[end] && !g_str_equal(job->words->pdata[end], "--"))
        end++;
    return end;
}

/* What the line itself says, as against what it has from the environment. */
static gboolean names(const MsJob *job, const char *option)
{
    g_autofree char *bare = g_strconcat("--", option, NULL);
    g_autofree char *joined = g_strconcat(bare, "=", NULL);
    for (guint i = end_of_options(job); i-- > 0;)
        if (g_str_equal(job->words->pdata[i], bare) ||
            g_str_has_prefix(job->words->pdata[i], joined))
            return TRUE;
    return FALSE;
}

static void add_option(MsJob *job, const char *option, const char *value)
{
    g_ptr_array_insert(job->words, (int)end_of_options(job),
                       g_strconcat("--", option, "=", value, NULL));
}

static void inherit(MsJob *job, const MsCommand *command, const MsCall *batch, const char *option)
{
    g_autofree char *value = ms_json_to_text(ms_call_value(batch, option));
    if (*value && ms_command_takes(command, option) && !names(job, option))
        add_option(job, option, value);
}

static char *site_of(const MsCall *call)
{
    if (call->site)
        return g_strndup(call->command->path, strcspn(call->command->path, " "));
    const char *address = ms_call_string(call, "url");
    g_autoptr(GUri) url = address ? ms_url_parse(address, NULL) : NULL;
    return url ? g_strdup(ms_host_to_domain(g_uri_get_host(url))) : NULL;
}

static gboolean is_plain(const MsCall *call)
{
    static const char *const harmless[] = {
        "url",     "wait",   "markdown",    "html",         "eval",    "extract", "field",
        "limit",   "expect", "expect-text", "allow-status", "timeout", "profile", "ephemeral",
        "browser", "headed", "cdp-url",     "json",         "format",  NULL};
    if (call->site)
        return TRUE;
    ms_json_foreach(value, call->values)
        if (!g_strv_contains(harmless, ms_json_key(value)))
            return FALSE;
    return g_str_equal(call->command->path, "browse");
}

static gboolean plan(MsJob *job, const MsCall *batch, GError **error)
{
    static const char *const endless[] = {"batch", "mcp", NULL};
    g_autoptr(MsCall) call = ms_call_new(&(const MsHost){0});
    if (!ms_call_parse(call, (const char *const *)job->words->pdata, error))
        return FALSE;
    const MsCommand *command = call->command;
    if (command->hidden || g_strv_contains(endless, command->path))
        return ms_fail(error, MS_ERROR_USAGE, "usage", "`%s` cannot run in a batch", command->path);

    gboolean free_to_go =
        !names(job, "profile") && !names(job, "ephemeral") && !names(job, "cdp-url");
    gboolean own_tab = ms_command_takes(command, "cdp-url") &&
                       !ms_command_takes(command, "session") && !names(job, "tab");
    job->site = site_of(call);
    job->alone = !own_tab || command->effect == MS_EFFECT_CHANGES;
    job->plain = !job->alone && is_plain(call);
    job->placeable =
        free_to_go && ms_command_takes(command, "cdp-url") && ms_call_value(batch, "cdp-url");
    if (free_to_go && !job->placeable)
        inherit(job, command, batch, ms_call_flag(batch, "ephemeral") ? "ephemeral" : "profile");
    inherit(job, command, batch, "timeout");
    inherit(job, command, batch, "browser");
    inherit(job, command, batch, "headed");
    if (!names(job, "format") && !names(job, "json"))
        add_option(job, "json", "true");
    return TRUE;
}

MsJob *ms_job_new(const MsCall *batch, guint line, const char *text)
{
    text += strspn(text, " \t");
    if (!*text || *text == '#')
        return NULL;
    MsJob *job = g_new0(MsJob, 1);
    job->line = line;
    job->words = g_ptr_array_new_with_free_func(g_free);
    if (!read_words(job->words, text, &job->failure))
        return job;
    if (job->words->len > 0 && g_str_equal(job->words->pdata[0], "monosurf"))
        g_ptr_array_remove_index(job->words, 0);
    g_ptr_array_add(job->words, NULL);
    plan(job, batch, &job->failure);
    return job;
}

void ms_job_free(MsJob *job)
{
    g_ptr_array_unref(job->words);
    g_free(job->site);
    g_clear_error(&job->failure);
    g_free(job);
}

void ms_job_place(MsJob *job, const char *cdp_url)
{
    add_option(job, "cdp-url", cdp_url);
}

static void add_to_list(MsJson *outcome, const char *name, MsJson *entry)
{
    if (!ms_json_get(outcome, name))
        ms_json_set(outcome, name, ms_json_new_array());
    ms_json_append(ms_json_get(outcome, name), entry);
}

static void keep_note(const MsHost *host, const char *text)
{
    add_to_list(host->data, "notes", ms_json_new_string(text));
}

static void keep_report(const MsHost *host, const char *text)
{
    MsJson *details = ms_json_parse(text, -1, MS_JSON_LENIENT, NULL);
    add_to_list(host->data, "reports", details ? details : ms_json_new_string(text));
}

static MsJson *take_result(MsCall *call)
{
    if (call->result && (call->format == MS_FORMAT_JSON || call->format == MS_FORMAT_JSONL))
        return g_steal_pointer(&call->result);
    g_autoptr(GString) text = g_string_new(NULL);
    ms_render_result(text, call, FALSE);
    return text->len ? ms_json_new_string(text->str) : NULL;
}

MsJson *ms_job_run(MsJob *job, const MsHost *host)
{
    MsJson *outcome = ms_json_build("{'line':%d,'exit_code':0}", (int)job->line);
    MsHost own = {.cancel = host->cancel,
                  .shared_browser = host->shared_browser,
                  .spare = job->plain ? host->spare : NULL,
                  .note = keep_note,
                  .report = keep_report,
                  .data = outcome};
    g_autoptr(MsCall) call = ms_call_new(&own);
    if (!job->plain)
        ms_spare_drop(host->spare);
    if (job->failure || !ms_call_run(call, (const char *const *)job->words->pdata, &job->failure))
        ms_spare_drop(host->spare);

    MsJson *result = take_result(call);
    if (result)
        ms_json_set(outcome, "result", result);
    if (job->failure) {
        ms_json_set(outcome, "exit_code", ms_json_new_number(ms_error_get_code(job->failure)));
        ms_json_set(outcome, "error", ms_render_error(job->failure));
    }
    return outcome;
}
