#include "command/help.h"

#include "base/text.h"
#include "command/call.h"
#include "command/program.h"
#include "command/words.h"

#define WIDTH 96
#define TEXT_COLUMN 30

/* Starts at `column`, where the cursor already is. */
static void append_wrapped(GString *out, const char *text, guint column)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    guint used = column;
    for (char **word = words; *word; word++) {
        guint width = ms_text_width(*word);
        if (used > column && used + 1 + width > WIDTH) {
            g_string_append_printf(out, "\n%*s", (int)column, "");
            used = column;
        }
        g_string_append_printf(out, "%s%s", used > column ? " " : "", *word);
        used += width + (used > column);
    }
    g_string_append_c(out, '\n');
}

void ms_help_append_entry(GString *out, const char *term, const char *text)
{
    int padding = TEXT_COLUMN - 2 - (int)ms_text_width(term);
    g_string_append_printf(out, "  %s", term);
    if (text && *text && padding < 2)
        g_string_append_printf(out, "\n%*s", TEXT_COLUMN, "");
    else if (text && *text)
        g_string_append_printf(out, "%*s", padding, "");
    append_wrapped(out, text ? text : "", TEXT_COLUMN);
}

char *ms_help_usage(const MsCommand *command)
{
    GString *usage = g_string_new(command->path);
    g_autoptr(GPtrArray) params = ms_command_params(command, FALSE);
    for (guint i = 0; i < params->len; i++) {
        const MsParam *param = params->pdata[i];
        g_autofree char *term = ms_help_param_term(param);
        const char *more = param->flags & MS_PARAM_REPEATED ? "..." : "";
        if (param->flags & MS_PARAM_REQUIRED)
            g_string_append_printf(usage, " %s%s", term, more);
        else if (param->flags & (MS_PARAM_POSITIONAL | MS_PARAM_OF_PLUGIN))
            g_string_append_printf(usage, " [%s%s]", term, more);
    }
    return g_string_free(usage, FALSE);
}

char *ms_help_param_term(const MsParam *param)
{
    g_autofree char *label = ms_param_label(param);
    GString *term = g_string_new(NULL);
    if (param->letter)
        g_string_append_printf(term, "-%c, ", param->letter);
    g_string_append(term, label);
    if (param->placeholder && !(param->flags & MS_PARAM_POSITIONAL))
        g_string_append_printf(term, " %s", param->placeholder);
    return g_string_free(term, FALSE);
}

char *ms_help_param_text(const MsParam *param)
{
    GString *text = g_string_new(param->help);
    if (param->choices) {
        g_autofree char *choices = g_strjoinv(", ", (GStrv)param->choices);
        g_string_append_printf(text, "%s%s", text->len ? ": " : "", choices);
    }
    if (param->flags & MS_PARAM_REPEATED && !(param->flags & MS_PARAM_POSITIONAL))
        g_string_append(text, " (repeatable)");
    if (param->flags & MS_PARAM_STDIN && !(param->flags & MS_PARAM_OF_PLUGIN))
        g_string_append(text, " (- reads stdin)");
    if (param->fallback)
        g_string_append_printf(text, " (default: %s)", param->fallback);
    if (param->variable)
        g_string_append_printf(text, " (or set %s)", param->variable);
    return g_strchug(g_string_free(text, FALSE));
}

static void append_params(GString *out, const MsCommand *command, gboolean positional)
{
    const char *heading = positional ? "\nArguments:\n" : "\nOptions:\n";
    g_autoptr(GPtrArray) params = ms_command_params(command, TRUE);
    for (guint i = 0; i < params->len; i++) {
        const MsParam *param = params->pdata[i];
        if (positional != ((param->flags & MS_PARAM_POSITIONAL) != 0))
            continue;
        g_autofree char *term = ms_help_param_term(param);
        g_autofree char *text = ms_help_param_text(param);
        g_string_append(out, heading);
        ms_help_append_entry(out, term, text);
        heading = "";
    }
}

static void append_listed(GString *out, const MsCommand *command)
{
    g_autofree char *usage = ms_help_usage(command);
    ms_help_append_entry(out, usage, command->summary);
}

/* Lists the commands whose path goes on from `path`; returns whether there were any. */
static gboolean append_children(GString *out, const char *path)
{
    g_autofree char *prefix = g_strconcat(path, " ", NULL);
    gboolean any = FALSE;
    for (const MsCommand *const *command = ms_commands(); *command; command++) {
        if ((*command)->hidden || !g_str_has_prefix((*command)->path, prefix))
            continue;
        g_string_append(out, any ? "" : out->len ? "\nCommands:\n" : "Commands:\n");
        append_listed(out, *command);
        any = TRUE;
    }
    return any;
}

void ms_help_append_command(GString *out, const MsCommand *command)
{
    g_autofree char *usage = ms_help_usage(command);
    g_string_append_printf(out, "%s\n\nUsage: %s %s [OPTION...]\n", command->summary,
                           ms_program.name, usage);
    if (command->details)
        append_wrapped(g_string_append_c(out, '\n'), command->details, 0);
    append_children(out, command->path);
    append_params(out, command, TRUE);
    append_params(out, command, FALSE);
    for (const char *const *example = command->examples; example && *example; example++)
        g_string_append_printf(out, "%s  %s %s\n",
                               example == command->examples ? "\nExamples:\n" : "", ms_program.name,
                               *example);
}

static void append_overview(GString *out)
{
    g_string_append(out, ms_program.help_opening);
    const char *title = "";
    for (const MsFamily *const *family = ms_families(); *family; family++) {
        if (!g_str_equal(title, (*family)->title))
            g_string_append_printf(out, "\n%s:\n", title = (*family)->title);
        for (const MsCommand *command = (*family)->commands; command->path; command++)
            if (!command->hidden)
                append_listed(out, command);
    }
    g_string_append(out, ms_program.help_closing);
}

const MsParam ms_help_params[] = {
    {"command", MS_PARAM_TEXT, NULL, "The command's words",
     MS_PARAM_POSITIONAL | MS_PARAM_REPEATED},
    {0},
};

gboolean ms_help_run(MsCall *call, GError **error)
{
    const MsJson *words = ms_call_value(call, "command");
    const char *first = ms_json_string(ms_json_first(words));
    if (!first) {
        append_overview(ms_call_text(call));
        return TRUE;
    }
    if (ms_json_length(words) == 1 && !ms_command_find(first) &&
        append_children(ms_call_text(call), first))
        return TRUE;

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    ms_json_foreach(word, words)
        g_strv_builder_add(builder, ms_json_string(word));
    g_strv_builder_add(builder, "--help");
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autoptr(MsCall) inner = ms_call_new(call->host);
    if (!ms_call_run(inner, (const char *const *)argv, error))
        return FALSE;
    g_string_append(ms_call_text(call), ms_call_text(inner)->str);
    return TRUE;
}

gboolean ms_help_run_version(MsCall *call, G_GNUC_UNUSED GError **error)
{
    ms_call_say(call, "%s " MS_VERSION, ms_program.name);
    return ms_call_return(call, ms_json_build("{'version':%s}", MS_VERSION));
}
