#include "base/text.h"
#include "window/choosers.h"
#include "window/widgets.h"
#include "wording.h"

#define WIDTH 230

enum {
    DOMAIN,
    ICON,
    COLUMNS
};

struct MsSiteList {
    GtkWidget *search;
    GtkTreeView *view;
    gboolean plugins_only;
    void (*chosen)(void);
    char *domain;
    gboolean filling;
};

static gboolean matches(const MsJson *row, const char *query)
{
    if (!*query)
        return TRUE;
    g_autofree char *commands = ms_word_list(ms_json_get(row, "commands"), " ");
    g_autofree char *text = g_strjoin(" ", ms_json_get_string(row, "domain"), commands,
                                      ms_json_get_string(row, "description"), NULL);
    g_autofree char *folded = g_utf8_casefold(text, -1);
    g_auto(GStrv) words = g_strsplit(query, " ", -1);
    for (char **word = words; *word; word++)
        if (!strstr(folded, *word))
            return FALSE;
    return TRUE;
}

/* Each domain that the search matches, with the name of its icon or NULL. */
static GHashTable *find_sites(const MsSiteList *list)
{
    g_autofree char *query = g_utf8_casefold(gtk_entry_get_text(GTK_ENTRY(list->search)), -1);
    static const MsTopics sources[] = {MS_TOPIC_GRANTS, MS_TOPIC_LOGINS, MS_TOPIC_SITES};
    GHashTable *icons = g_hash_table_new(g_str_hash, g_str_equal);
    for (gsize i = 0; i < G_N_ELEMENTS(sources); i++) {
        gboolean plugin = sources[i] == MS_TOPIC_SITES;
        ms_json_foreach(row, plugin || !list->plugins_only ? ms_state_get(sources[i]) : NULL) {
            gboolean refused = plugin && !ms_row_has(row, "state", "OK");
            if (matches(row, query))
                g_hash_table_insert(icons, (gpointer)ms_json_get_string(row, "domain"),
                                    refused ? "dialog-warning-symbolic" : NULL);
        }
    }
    return icons;
}

static void on_selection(MsSiteList *list)
{
    GtkTreeModel *model = NULL;
    GtkTreeIter row;
    g_autofree char *domain = NULL;
    if (gtk_tree_selection_get_selected(gtk_tree_view_get_selection(list->view), &model, &row))
        gtk_tree_model_get(model, &row, DOMAIN, &domain, -1);
    if (list->filling || g_strcmp0(domain, list->domain) == 0)
        return;
    ms_text_assign(&list->domain, domain);
    list->chosen();
}

static void fill_choosing(MsSiteList *list, const char *wanted)
{
    g_autoptr(GHashTable) icons = find_sites(list);
    guint count = 0;
    g_autofree gpointer *domains = g_hash_table_get_keys_as_array(icons, &count);
    qsort(domains, count, sizeof *domains, ms_text_compare_indirect);

    g_autoptr(GtkListStore) store = gtk_list_store_new(COLUMNS, G_TYPE_STRING, G_TYPE_STRING);
    int place = 0;
    for (guint i = 0; i < count; i++) {
        gtk_list_store_insert_with_values(store, NULL, -1, DOMAIN, domains[i], ICON,
                                          g_hash_table_lookup(icons, domains[i]), -1);
        place = g_strcmp0(domains[i], wanted) == 0 ? (int)i : place;
    }
    g_autoptr(GtkTreePath) path = gtk_tree_path_new_from_indices(place, -1);
    list->filling = TRUE;
    gtk_tree_view_set_model(list->view, GTK_TREE_MODEL(store));
    gtk_tree_view_set_cursor(list->view, path, NULL, FALSE);
    list->filling = FALSE;
    on_selection(list);
}

static void fill(MsSiteList *list)
{
    fill_choosing(list, list->domain);
}

static void on_state(GtkWidget *view)
{
    fill(g_object_get_data(G_OBJECT(view), "list"));
}

static GtkTreeView *view_new(void)
{
    GtkTreeViewColumn *column = gtk_tree_view_column_new();
    GtkCellRenderer *text = g_object_new(GTK_TYPE_CELL_RENDERER_TEXT, "ellipsize",
                                         PANGO_ELLIPSIZE_MIDDLE, "xpad", 10, "ypad", 7, NULL);
    GtkCellRenderer *icon = g_object_new(GTK_TYPE_CELL_RENDERER_PIXBUF, "width", 28, NULL);
    gtk_tree_view_column_set_sizing(column, GTK_TREE_VIEW_COLUMN_FIXED);
    gtk_tree_view_column_pack_start(column, text, TRUE);
    gtk_tree_view_column_pack_start(column, icon, FALSE);
    gtk_tree_view_column_add_attribute(column, text, "text", DOMAIN);
    gtk_tree_view_column_add_attribute(column, icon, "icon-name", ICON);

    GtkTreeView *view = g_object_new(GTK_TYPE_TREE_VIEW, "headers-visible", FALSE, "enable-search",
                                     FALSE, "fixed-height-mode", TRUE, NULL);
    gtk_tree_view_append_column(view, column);
    gtk_tree_selection_set_mode(gtk_tree_view_get_selection(view), GTK_SELECTION_BROWSE);
    return view;
}

MsSiteList *ms_site_list_new(GtkWidget *container, gboolean plugins_only, void (*chosen)(void))
{
    MsSiteList *list = g_new(MsSiteList, 1);
    *list = (MsSiteList){gtk_search_entry_new(), view_new(), plugins_only, chosen};
    GtkWidget *view = ms_named(GTK_WIDGET(list->view), "Site list");
    g_object_set(list->search, "placeholder-text", "Search sites", "margin", MS_SPACE, NULL);

    GtkWidget *side = ms_add(container, ms_styled(ms_vbox_new(0), "site-list"));
    g_object_set(side, "width-request", WIDTH, "hexpand", FALSE, NULL);
    ms_add(side, ms_named(list->search, "Search sites"));
    ms_add(side, ms_scroller_new(view));
    ms_add(container, gtk_separator_new(GTK_ORIENTATION_VERTICAL));

    g_object_set_data(G_OBJECT(view), "list", list);
    g_signal_connect_swapped(list->search, "changed", G_CALLBACK(fill), list);
    g_signal_connect_swapped(gtk_tree_view_get_selection(list->view), "changed",
                             G_CALLBACK(on_selection), list);
    ms_follow(view, MS_TOPIC_SITES | (plugins_only ? 0 : MS_TOPIC_LOGINS | MS_TOPIC_GRANTS),
              on_state);
    return list;
}

const char *ms_site_list_get(const MsSiteList *list)
{
    return list->domain;
}

void ms_site_list_set(MsSiteList *list, const char *domain)
{
    gtk_entry_set_text(GTK_ENTRY(list->search), "");
    fill_choosing(list, domain);
}
