#include "plugin/review.h"

#include "plugin/changes.h"

static const char *const topics[] = {"origins", "commands", "writes", NULL};

MsJson *ms_review_origins(const char *domain, const MsPlugin *plugin)
{
    MsJson *origins = ms_json_build("[%s]", domain);
    for (char **origin = plugin ? plugin->origins : NULL; origin && *origin; origin++)
        ms_json_append(origins, ms_json_new_string(*origin));
    return origins;
}

MsJson *ms_review_commands(const MsPlugin *plugin, gboolean acting_only)
{
    MsJson *names = ms_json_new_array();
    for (guint i = 0; plugin && i < plugin->commands->len; i++) {
        const MsPluginCommand *command = plugin->commands->pdata[i];
        if (!acting_only || ms_plugin_command_acts(command))
            ms_json_append(names, ms_json_new_string(command->name));
    }
    return names;
}

MsJson *ms_review_new(const MsPlugin *plugin, const MsJson *changes)
{
    MsJson *review = ms_json_build("{'domain':%s}", plugin->domain);
    ms_json_set(review, "origins", ms_review_origins(plugin->domain, plugin));
    ms_json_set(review, "commands", ms_review_commands(plugin, FALSE));
    ms_json_set(review, "writes", ms_review_commands(plugin, TRUE));
    ms_json_set(review, "changes", ms_json_build("%p", changes));
    return review;
}

/* By topic, the names that `review` has and `other` lacks. */
static MsJson *difference(const MsJson *review, const MsJson *other)
{
    MsJson *by_topic = ms_json_new_object();
    for (const char *const *topic = topics; *topic; topic++) {
        g_autoptr(GHashTable) shared = g_hash_table_new(g_str_hash, g_str_equal);
        ms_json_foreach(name, ms_json_get(other, *topic))
            g_hash_table_add(shared, (gpointer)ms_json_string(name));
        MsJson *names = ms_json_new_array();
        ms_json_foreach(name, ms_json_get(review, *topic))
            if (!g_hash_table_contains(shared, ms_json_string(name)))
                ms_json_append(names, ms_json_copy(name));
        ms_json_set(by_topic, *topic, names);
    }
    return by_topic;
}

MsJson *ms_review_replacement(const MsPlugin *before, const MsPlugin *plugin)
{
    g_autoptr(MsJson) changes =
        before ? ms_plugin_changes(before->document, plugin->document) : NULL;
    g_autoptr(MsJson) old = before ? ms_review_new(before, NULL) : NULL;
    MsJson *review = ms_review_new(plugin, changes);
    ms_json_set(review, "added", difference(review, old));
    ms_json_set(review, "removed", difference(old, review));
    return review;
}

/* A character that is invisible, or that reorders its neighbours, could hide code from a reader,
 * and a line break in a key could forge a line of the review. */
static void append_visible(GString *out, const char *text)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        GUnicodeType type = g_unichar_type(character);
        if (type == G_UNICODE_CONTROL || type == G_UNICODE_FORMAT ||
            type == G_UNICODE_LINE_SEPARATOR || type == G_UNICODE_PARAGRAPH_SEPARATOR)
            g_string_append_printf(out, "<U+%04X>", character);
        else
            g_string_append_unichar(out, character);
    }
}

static void append_list(GString *out, const char *label, const MsJson *texts, const char *between)
{
    ms_json_foreach(text, texts) {
        g_string_append(out, text == ms_json_first(texts) ? label : between);
        append_visible(out, ms_json_string(text));
        g_string_append(out, ms_json_next(text) ? "" : "\n");
    }
}

void ms_review_append(GString *out, const MsJson *review)
{
    const MsJson *changes = ms_json_get(review, "changes");
    for (const char *const *topic = topics; *topic; topic++) {
        g_autofree char *name = g_strconcat(*topic, ":", NULL);
        g_autofree char *label = g_strdup_printf("  %-10s", name);
        append_list(out, label, ms_json_get(review, *topic), ", ");
        /* Of a first version, all is new. */
        if (!ms_json_first(changes))
            continue;
        g_autofree char *gained = g_strdup_printf("  new %s: ", *topic);
        g_autofree char *lost = g_strdup_printf("  dropped %s: ", *topic);
        append_list(out, gained, ms_json_get(ms_json_get(review, "added"), *topic), ", ");
        append_list(out, lost, ms_json_get(ms_json_get(review, "removed"), *topic), ", ");
    }
    append_list(out, "  changed:\n    ", changes, "\n    ");
}

void ms_review_append_document(GString *out, const MsJson *document)
{
    g_autofree char *text = ms_json_print(document, MS_JSON_PRETTY);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        append_visible(out, *line);
        g_string_append_c(out, '\n');
    }
}

void ms_review_append_changes(GString *out, const MsJson *review)
{
    append_list(out, "", ms_json_get(review, "changes"), "\n");
}
