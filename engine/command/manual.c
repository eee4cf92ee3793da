#include "command/manual.h"

#include "command/help.h"
#include "command/site-command.h"

typedef struct {
    const char *term;
    const char *text;
} Entry;

/* How one markup language writes each part. */
typedef struct {
    void (*heading)(GString *out, int level, const char *text);
    void (*paragraph)(GString *out, const char *text);
    void (*entry)(GString *out, Entry entry, gboolean first);
    void (*example)(GString *out, const char *line, gboolean first, gboolean last);
} Markup;

static const Entry exit_codes[] = {
    {"0", "Done"},
    {"1", "Failed: a script threw, a file could not be read or written, a plugin is malformed"},
    {"2", "The command line is wrong"},
    {"3", "A check failed: an expectation, an unusable control, a changed page layout"},
    {"4", "Timed out"},
    {"5", "Refused: no grant, an unsigned or tampered plugin, a wrong origin, a foreign listener, "
          "a changed browser"},
    {"6", "A login is needed"},
    {"7", "Navigation failed or was blocked: DNS, TLS, HTTP 400 and up, a challenge page"},
    {"8", "There is no browser, or it crashed"},
    {"9", "A write may or may not have happened"},
    {0},
};

static const Entry variables[] = {
    {"MONOSURF_HOME", "The data folder. By default Monolex/monosurf in the platform's data "
                      "directory, such as ~/.local/share"},
    {"MONOSURF_PROFILE", "As --profile"},
    {"MONOSURF_BROWSER", "As --browser"},
    {"MONOSURF_BROWSER_ARGS", "Extra flags for the browser, quoted as in a shell"},
    {0},
};

static void markdown_heading(GString *out, int level, const char *text)
{
    g_string_append_printf(out, level == 1 ? "\n## %s\n" : "\n### `%s`\n", text);
}

static void markdown_paragraph(GString *out, const char *text)
{
    g_string_append_printf(out, "\n%s\n", text);
}

static void markdown_entry(GString *out, Entry entry, gboolean first)
{
    g_string_append_printf(out, "%s- `%s`: %s\n", first ? "\n" : "", entry.term, entry.text);
}

static void markdown_example(GString *out, const char *line, gboolean first, gboolean last)
{
    g_string_append_printf(out, "%smonosurf %s\n%s", first ? "\n```sh\n" : "", line,
                           last ? "```\n" : "");
}

static void roff_line(GString *out, const char *request, const char *text)
{
    g_string_append(g_string_append(out, request), "\\&");
    for (const char *at = text; *at; at++) {
        const char *escape = *at == '-'    ? "\\-"
                             : *at == '\\' ? "\\e"
                             : *at == '\'' ? "\\(aq"
                             : *at == '"'  ? "\\(dq"
                             : *at == '`'  ? "\\(ga"
                                           : NULL;
        g_string_append_len(out, escape ? escape : at, escape ? -1 : 1);
    }
    g_string_append_c(out, '\n');
}

static void roff_heading(GString *out, int level, const char *text)
{
    g_autofree char *capitals = g_ascii_strup(text, -1);
    roff_line(out, level == 1 ? ".SH " : ".SS ", level == 1 ? capitals : text);
}

static void roff_paragraph(GString *out, const char *text)
{
    roff_line(out, ".PP\n", text);
}

static void roff_entry(GString *out, Entry entry, G_GNUC_UNUSED gboolean first)
{
    roff_line(out, ".TP\n.B ", entry.term);
    roff_line(out, "", entry.text);
}

static void roff_example(GString *out, const char *line, gboolean first, gboolean last)
{
    roff_line(out, first ? ".PP\n.EX\nmonosurf " : "monosurf ", line);
    g_string_append(out, last ? ".EE\n" : "");
}

static void write_params(GString *out, const Markup *markup, const MsCommand *command)
{
    g_autoptr(GPtrArray) params = ms_command_params(command, FALSE);
    for (guint i = 0; i < params->len; i++) {
        g_autofree char *term = ms_help_param_term(params->pdata[i]);
        g_autofree char *text = ms_help_param_text(params->pdata[i]);
        markup->entry(out, (Entry){term, text}, i == 0);
    }
}

static void write_command(GString *out, const Markup *markup, const MsCommand *command)
{
    g_autofree char *usage = ms_help_usage(command);
    g_autofree char *title = g_strconcat("monosurf ", usage, NULL);
    g_autofree char *text =
        g_strconcat(command->summary, ".", command->details ? " " : NULL, command->details, NULL);
    markup->heading(out, 2, title);
    markup->paragraph(out, text);
    write_params(out, markup, command);
    for (const char *const *example = command->examples; example && *example; example++)
        markup->example(out, *example, example == command->examples, !example[1]);
}

static void write_section(GString *out, const Markup *markup, const char *title,
                          const Entry *entries)
{
    markup->heading(out, 1, title);
    for (const Entry *entry = entries; entry->term; entry++)
        markup->entry(out, *entry, entry == entries);
}

static void write_manual(GString *out, const Markup *markup)
{
    markup->heading(out, 1, "Description");
    markup->paragraph(out,
                      "Results go to stdout; notes and errors go to stderr. With --json, stdout "
                      "is the result alone, and a failure is one line of JSON on stderr: an "
                      "object \"error\" with \"code\", \"message\" and \"hint\". Options may "
                      "stand anywhere, and -- ends them. A duration is seconds, or has a "
                      "unit: 500ms, 2m, 1h. Every command takes these options:");
    write_params(out, markup, &(MsCommand){.params = {ms_common_params}});

    markup->heading(out, 1, "Site commands");
    write_command(out, markup, &ms_any_site_command);
    const char *title = "";
    for (const MsFamily *const *family = ms_families(); *family; family++) {
        if (!g_str_equal(title, (*family)->title))
            markup->heading(out, 1, title = (*family)->title);
        for (const MsCommand *command = (*family)->commands; command->path; command++)
            if (!command->hidden)
                write_command(out, markup, command);
    }
    write_section(out, markup, "Exit status", exit_codes);
    write_section(out, markup, "Environment", variables);
}

void ms_manual_append_reference(GString *out)
{
    g_string_append(out, "# Command reference\n\n"
                         "`monosurf docs reference` writes this page from the command table.\n");
    write_manual(out,
                 &(Markup){markdown_heading, markdown_paragraph, markdown_entry, markdown_example});
}

void ms_manual_append_man_page(GString *out)
{
    g_string_append(out, ".TH MONOSURF 1 \"\" \"MonoSurf " MS_VERSION "\" \"User Commands\"\n"
                         ".SH NAME\nmonosurf \\- " MS_TAGLINE "\n"
                         ".SH SYNOPSIS\n.B monosurf\n" MS_SITE_USAGE " [OPTION...]\n"
                         ".br\n.B monosurf\nCOMMAND [ARG...] [OPTION...]\n");
    write_manual(out, &(Markup){roff_heading, roff_paragraph, roff_entry, roff_example});
}
