#include "base/resource.h"

const char *ms_resource_get(const char *path)
{
    for (const MsResource *resource = ms_resources; resource->path; resource++)
        if (g_str_equal(resource->path, path))
            return resource->text;
    return NULL;
}

static void link_module(GString *out, const char *path, GHashTable *linked);

static void link_import(GString *out, const char *importer, const char *line, GHashTable *linked)
{
    g_auto(GStrv) quoted = g_strsplit(line, "'", 3);
    g_assert(g_strv_length(quoted) == 3);
    g_autofree char *joined = g_strconcat(importer, "/../", quoted[1], NULL);
    g_autofree char *rooted = g_canonicalize_filename(joined, "/");
    link_module(out, g_strdelimit(rooted + 1, G_DIR_SEPARATOR_S, '/'), linked);
}

static void link_module(GString *out, const char *path, GHashTable *linked)
{
    if (!g_hash_table_add(linked, g_strdup(path)))
        return;
    const char *source = ms_resource_get(path);
    if (!source)
        g_error("%s is not built into the program", path);

    gboolean entry = g_hash_table_size(linked) == 1;
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "import "))
            link_import(out, path, *line, linked);
        else if (g_str_has_prefix(*line, "export default "))
            g_string_append_printf(out, "%s%s\n", entry ? "const main = " : "",
                                   *line + strlen("export default "));
        else if (g_str_has_prefix(*line, "export "))
            g_string_append_printf(out, "%s\n", *line + strlen("export "));
        else if (line[1] || **line)
            g_string_append_printf(out, "%s\n", *line);
    }
}

char *ms_resource_link_script(const char *path)
{
    g_autoptr(GHashTable) linked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GString *out = g_string_new("(() => {\n");
    link_module(out, path, linked);
    g_string_append(out, "return main;\n})()");
    return g_string_free(out, FALSE);
}
