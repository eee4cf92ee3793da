#include "site/index.h"

#include "base/url.h"
#include "os/stamp.h"
#include "os/system.h"
#include "site/bundled.h"
#include "site/site.h"
#include "store/home.h"

#define EXTENSION ".json"

typedef struct {
    GHashTable *stamps; /* by file name */
    char *digest;
} Folder;

static void folder_clear(Folder *folder)
{
    g_clear_pointer(&folder->stamps, g_hash_table_unref);
    g_clear_pointer(&folder->digest, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Folder, folder_clear)

static void digest_text(GChecksum *digest, const char *text)
{
    g_checksum_update(digest, (const guchar *)text, (gssize)strlen(text) + 1);
}

/* The program counts too, since an upgrade brings other bundled plugins. */
static void folder_scan(Folder *folder)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *program = ms_system_program_path("monosurf");
    g_autofree char *program_stamp = ms_file_stamp(program);
    digest_text(digest, program_stamp);

    folder_clear(folder);
    folder->stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *sites = ms_home_path("sites", NULL);
    g_auto(GStrv) names = ms_folder_list(sites);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(sites, *name, NULL);
        char *stamp = ms_file_stamp(path);
        digest_text(digest, *name);
        digest_text(digest, stamp);
        g_hash_table_insert(folder->stamps, g_strdup(*name), stamp);
    }
    folder->digest = g_strdup(g_checksum_get_string(digest));
}

static gboolean install_bundled(GError **error)
{
    g_auto(GStrv) domains = ms_bundled_domains();
    for (char **domain = domains; *domain; domain++) {
        g_autoptr(MsSite) site = ms_site_load(*domain, error);
        if (!site)
            return FALSE;
    }
    return TRUE;
}

/* NULL unless the file is the one that its domain's commands would use. */
static MsSite *load_file(const char *name)
{
    g_autofree char *stem = g_ascii_strdown(name, -1);
    if (!g_str_has_suffix(stem, EXTENSION))
        return NULL;
    stem[strlen(stem) - strlen(EXTENSION)] = '\0';
    g_autofree char *domain = ms_domain_parse(stem, NULL);
    g_autoptr(MsSite) site = domain ? ms_site_load(domain, NULL) : NULL;
    g_autofree char *used = site ? g_path_get_basename(site->path) : NULL;
    return g_strcmp0(used, name) == 0 ? g_steal_pointer(&site) : NULL;
}

static gboolean add_plugin(MsStore *store, const MsPlugin *plugin, GError **error)
{
    g_autoptr(MsJson) names = ms_json_new_array();
    g_autoptr(GString) summaries = g_string_new(NULL);
    for (guint i = 0; i < plugin->commands->len; i++) {
        const MsPluginCommand *command = plugin->commands->pdata[i];
        ms_json_append(names, ms_json_new_string(command->name));
        g_string_append_printf(summaries, "%s\n", command->description ? command->description : "");
    }
    /* The words of a JSON array are found as they are, and the array comes back whole. */
    g_autofree char *commands = ms_json_print(names, MS_JSON_COMPACT);
    g_autofree char *tags =
        ms_json_first(plugin->tags) ? ms_json_print(plugin->tags, MS_JSON_COMPACT) : g_strdup("[]");
    return ms_store_run(store, error,
                        "INSERT INTO site_index (rowid, domain, tags, description, commands,"
                        " summaries) VALUES (last_insert_rowid(), ?, ?, ?, ?, ?)",
                        "sssss", plugin->domain, tags, plugin->description, commands,
                        summaries->str);
}

static gboolean add_file(MsStore *store, const char *name, const char *stamp, GError **error)
{
    g_autoptr(MsSite) site = load_file(name);
    return ms_store_run(store, error, "INSERT INTO site_files (name, stamp) VALUES (?, ?)", "ss",
                        name, stamp) &&
           (!site || !site->plugin || add_plugin(store, site->plugin, error));
}

/* Drops the rows of files that have changed or gone, and takes the rest out of `stamps`. */
static gboolean drop_stale(MsStore *store, GHashTable *stamps, gboolean all, GError **error)
{
    g_autoptr(MsJson) rows = ms_store_query(store, error, "SELECT * FROM site_files", "");
    ms_json_foreach(row, rows) {
        const char *name = ms_json_get_string(row, "name");
        gint64 id = (gint64)ms_json_get_number(row, "id", 0);
        if (!all &&
            g_strcmp0(g_hash_table_lookup(stamps, name), ms_json_get_string(row, "stamp")) == 0)
            g_hash_table_remove(stamps, name);
        else if (!ms_store_run(store, error, "DELETE FROM site_index WHERE rowid = ?", "l", id) ||
                 !ms_store_run(store, error, "DELETE FROM site_files WHERE id = ?", "l", id))
            return FALSE;
    }
    return rows != NULL;
}

static gboolean update(MsStore *store, gboolean all, GError **error)
{
    if (!install_bundled(error) || !ms_store_begin(store, error))
        return FALSE;
    g_auto(Folder) folder = {0};
    folder_scan(&folder);
    gboolean done = drop_stale(store, folder.stamps, all, error);

    GHashTableIter files;
    g_hash_table_iter_init(&files, folder.stamps);
    for (gpointer name, stamp; done && g_hash_table_iter_next(&files, &name, &stamp);)
        done = !g_utf8_validate(name, -1, NULL) || add_file(store, name, stamp, error);
    done = done && ms_store_run(store, error, "DELETE FROM site_folder", "") &&
           ms_store_run(store, error, "INSERT INTO site_folder VALUES (?)", "s", folder.digest);
    return ms_store_end(store, done, error);
}

static gboolean refresh(MsStore *store, GError **error)
{
    g_auto(Folder) folder = {0};
    folder_scan(&folder);
    g_autoptr(MsJson) same = ms_store_query(
        store, error, "SELECT 1 FROM site_folder WHERE digest = ?", "s", folder.digest);
    return same && (ms_json_first(same) || update(store, FALSE, error));
}

int ms_index_rebuild(MsStore *store, GError **error)
{
    if (!update(store, TRUE, error))
        return -1;
    g_autoptr(MsJson) rows =
        ms_store_query(store, error, "SELECT count(*) AS sites FROM site_index", "");
    return (int)ms_json_get_number(ms_json_first(rows), "sites", -1);
}

/* Each word becomes a quoted prefix, in which only a quote would mean anything. */
static GString *to_match_expression(const char *query)
{
    GString *expression = g_string_new("\"\"");
    g_auto(GStrv) words = g_strsplit_set(query, " \t\r\n", -1);
    for (char **word = words; *word; word++)
        g_string_append_printf(expression, " \"%s\"*", g_strdelimit(*word, "\"", ' '));
    return expression;
}

static void parse_column(MsJson *row, const char *name)
{
    ms_json_set(row, name, ms_json_parse(ms_json_get_string(row, name), -1, MS_JSON_LENIENT, NULL));
}

MsJson *ms_index_search(MsStore *store, const char *query, guint limit, GError **error)
{
    if (!refresh(store, error))
        return NULL;
    g_autoptr(GString) expression = to_match_expression(query);
    MsJson *rows = ms_store_query(
        store, error,
        "SELECT domain, description, tags, commands FROM site_index WHERE site_index MATCH ?"
        /* A match in the domain comes first: bm25 holds many commands against a site. */
        " ORDER BY highlight(site_index, 0, '*', '') = domain,"
        " bm25(site_index, 8, 4, 2, 1, 0.5), domain LIMIT ?",
        "sl", expression->str, limit > 0 ? (gint64)limit : (gint64)-1);
    ms_json_foreach(row, rows) {
        parse_column(row, "tags");
        parse_column(row, "commands");
    }
    return rows;
}
