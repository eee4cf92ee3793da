#include "base/error.h"
#include "base/resource.h"
#include "command/call.h"
#include "command/complete.h"
#include "command/help.h"
#include "command/manual.h"

#define FOLDER "docs/"
#define EXTENSION ".md"

static const struct {
    const char *name;
    const char *title;
    void (*append)(GString *out);
} generated[] = {
    {"reference", "Command reference", ms_manual_append_reference},
    {"man", "The man page: monosurf docs man | man -l -", ms_manual_append_man_page},
};

/* An array of {topic, title}. */
static MsJson *list_topics(void)
{
    MsJson *topics = ms_json_new_array();
    for (const MsResource *page = ms_resources; page->path; page++) {
        if (!g_str_has_prefix(page->path, FOLDER) || !g_str_has_suffix(page->path, EXTENSION))
            continue;
        const char *file = page->path + strlen(FOLDER);
        const char *heading = strstr(page->text, "# ") + strlen("# ");
        g_autofree char *name = g_strndup(file, strlen(file) - strlen(EXTENSION));
        g_autofree char *title = g_strndup(heading, strcspn(heading, "\n"));
        ms_json_append(topics, ms_json_build("{'topic':%s,'title':%s}", name, title));
    }
    for (gsize i = 0; i < G_N_ELEMENTS(generated); i++)
        ms_json_append(topics, ms_json_build("{'topic':%s,'title':%s}", generated[i].name,
                                             generated[i].title));
    return topics;
}

static GStrv topic_names(void)
{
    g_autoptr(MsJson) topics = list_topics();
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    ms_json_foreach(topic, topics)
        g_strv_builder_add(names, ms_json_get_string(topic, "topic"));
    return g_strv_builder_end(names);
}

static gboolean show_docs(MsCall *call, GError **error)
{
    const char *topic = ms_call_string(call, "topic");
    if (!topic)
        return ms_call_return(call, list_topics());

    g_autofree char *path = g_strconcat(FOLDER, topic, EXTENSION, NULL);
    if (ms_resource_get(path))
        g_string_append(ms_call_text(call), ms_resource_get(path));
    for (gsize i = 0; i < G_N_ELEMENTS(generated); i++)
        if (g_str_equal(topic, generated[i].name))
            generated[i].append(ms_call_text(call));
    if (call->text)
        return ms_call_return(call, ms_json_new_string(call->text->str));
    ms_error_set(error, MS_ERROR_USAGE, "usage", "the manual has no topic \"%s\"", topic);
    return ms_hint(error, "`monosurf docs` lists them");
}

static gboolean show_completion(MsCall *call, G_GNUC_UNUSED GError **error)
{
    g_autofree char *path =
        g_strconcat("engine/command/completion/monosurf.", ms_call_string(call, "shell"), NULL);
    g_string_append(ms_call_text(call), ms_resource_get(path));
    return TRUE;
}

static gboolean complete_words(MsCall *call, G_GNUC_UNUSED GError **error)
{
    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    ms_json_foreach(word, ms_call_value(call, "word"))
        g_ptr_array_add(argv, (gpointer)ms_json_string(word));
    g_ptr_array_add(argv, NULL);
    ms_complete_append(ms_call_text(call), (const char *const *)argv->pdata);
    return TRUE;
}

static const MsCommand commands[] = {
    {
        .path = "help",
        .summary = "Show the help of a command",
        .params = {ms_help_params},
        .examples = MS_EXAMPLES("help sites sign"),
        .run = ms_help_run,
    },
    {
        .path = "docs",
        .summary = "Read the manual",
        .params = {MS_PARAMS({"topic", MS_PARAM_TEXT, NULL, "A page; the list of them if left out",
                              MS_PARAM_POSITIONAL, .suggest = topic_names})},
        .examples = MS_EXAMPLES("docs", "docs plugins"),
        .run = show_docs,
    },
    {
        .path = "completion",
        .summary = "Print the completion script for a shell",
        .params = {MS_PARAMS({"shell", MS_PARAM_TEXT, NULL, "The shell",
                              MS_PARAM_POSITIONAL | MS_PARAM_REQUIRED,
                              .choices = (const char *const[]){"bash", "zsh", "fish", NULL}})},
        .examples = MS_EXAMPLES("completion fish > ~/.config/fish/completions/monosurf.fish"),
        .run = show_completion,
    },
    {
        .path = "version",
        .summary = "Print the version, as --version does",
        .examples = MS_EXAMPLES("version"),
        .run = ms_help_run_version,
    },
    {
        .path = "complete-words",
        .summary = "Answer the completion scripts",
        .params = {MS_PARAMS({"word", MS_PARAM_TEXT, NULL, "The command line so far",
                              MS_PARAM_POSITIONAL | MS_PARAM_REQUIRED | MS_PARAM_REPEATED})},
        .hidden = TRUE,
        .run = complete_words,
    },
    {0},
};

const MsFamily ms_docs_family = {"Help", 90, commands};
