#include "site/bundled.h"

#include "base/resource.h"

#define FOLDER "sites/"
#define MANIFEST "/plugin.json"
#define FILE_MARK "$file:"

GStrv ms_bundled_domains(void)
{
    g_autoptr(GStrvBuilder) domains = g_strv_builder_new();
    for (const MsResource *resource = ms_resources; resource->path; resource++) {
        if (!g_str_has_prefix(resource->path, FOLDER) ||
            !g_str_has_suffix(resource->path, MANIFEST))
            continue;
        const char *start = resource->path + strlen(FOLDER);
        g_autofree char *domain = g_strndup(start, strlen(start) - strlen(MANIFEST));
        g_strv_builder_add(domains, domain);
    }
    return g_strv_builder_end(domains);
}

static MsJson *script_lines(const char *domain, const char *file)
{
    g_autofree char *path = g_strconcat(FOLDER, domain, "/", file, NULL);
    g_autofree char *function = ms_resource_link_script(path);
    g_autofree char *script = g_strconcat(function, "(args)", NULL);
    g_auto(GStrv) lines = g_strsplit(script, "\n", -1);
    MsJson *array = ms_json_new_array();
    for (char **line = lines; *line; line++)
        ms_json_append(array, ms_json_new_string(*line));
    return array;
}

static void inline_scripts(const char *domain, MsJson *container)
{
    for (MsJson *member = ms_json_first(container), *next; member; member = next) {
        next = ms_json_next(member);
        const char *text = ms_json_string(member);
        if (text && ms_json_key(member) && g_str_has_prefix(text, FILE_MARK))
            ms_json_set(container, ms_json_key(member),
                        script_lines(domain, text + strlen(FILE_MARK)));
        else
            inline_scripts(domain, member);
    }
}

MsJson *ms_bundled_document(const char *domain)
{
    g_autofree char *path = g_strconcat(FOLDER, domain, MANIFEST, NULL);
    const char *text = ms_resource_get(path);
    if (!text)
        return NULL;
    g_autoptr(GError) error = NULL;
    MsJson *document = ms_json_parse(text, -1, MS_JSON_STRICT, &error);
    if (!document)
        g_error("%s: %s", path, error->message);
    inline_scripts(domain, document);
    return document;
}
