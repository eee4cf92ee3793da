#include "window/table.h"

#include "base/url.h"
#include "window/widgets.h"
#include "wording.h"

#define MOST_COLUMNS 64
#define LONGEST_CELL 200
#define LONGEST_TOOLTIP 1000
/* Widths are judged by the first rows, in characters. */
#define SAMPLED_ROWS 50
#define WIDEST_COLUMN 44
#define WIDEST_LINK 22
#define CELL_PADDING 8
#define PLAIN_FIELD "value"

static const MsJson *row_at(GtkTreeModel *model, GtkTreeIter *place)
{
    const MsJson *row = NULL;
    gtk_tree_model_get(model, place, 0, &row, -1);
    return row;
}

/* A row that is not an object has one column. */
static const MsJson *cell_of(const MsJson *row, const char *field)
{
    if (ms_json_type(row) == MS_JSON_OBJECT)
        return ms_json_get(row, field);
    return g_str_equal(field, PLAIN_FIELD) ? row : NULL;
}

static const char *field_of(GtkTreeViewColumn *column)
{
    return gtk_tree_view_column_get_title(column);
}

static gboolean is_link(const MsJson *value)
{
    const char *text = ms_json_string(value);
    g_autoptr(GUri) url = text && g_str_has_prefix(text, "http") ? ms_url_parse(text, NULL) : NULL;
    return url != NULL;
}

static char *cell_text(const MsJson *value, glong most)
{
    g_autofree char *text = ms_json_to_text(value);
    return ms_word_shorten(text, most);
}

static void draw_cell(GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model,
                      GtkTreeIter *place, G_GNUC_UNUSED gpointer data)
{
    const MsJson *value = cell_of(row_at(model, place), field_of(column));
    g_autofree char *text = cell_text(value, LONGEST_CELL);
    g_object_set(cell, "text", text, "underline",
                 is_link(value) ? PANGO_UNDERLINE_SINGLE : PANGO_UNDERLINE_NONE, "xalign",
                 ms_json_type(value) == MS_JSON_NUMBER ? 1.0 : 0.0, NULL);
}

static int compare_rows(GtkTreeModel *model, GtkTreeIter *first, GtkTreeIter *second,
                        gpointer field)
{
    const MsJson *a = cell_of(row_at(model, first), field);
    const MsJson *b = cell_of(row_at(model, second), field);
    if (ms_json_type(a) != ms_json_type(b))
        return (int)ms_json_type(a) - (int)ms_json_type(b);
    if (ms_json_type(a) == MS_JSON_STRING)
        return g_utf8_collate(ms_json_string(a), ms_json_string(b));
    double x = ms_json_number(a, ms_json_is_true(a));
    double y = ms_json_number(b, ms_json_is_true(b));
    return (x > y) - (x < y);
}

static const MsJson *row_by_path(GtkTreeView *view, GtkTreePath *path)
{
    GtkTreeModel *model = gtk_tree_view_get_model(view);
    GtkTreeIter place;
    return gtk_tree_model_get_iter(model, &place, path) ? row_at(model, &place) : NULL;
}

/* Enter, or a double click, opens the cell's link or else the row's first. */
static void on_activated(GtkTreeView *view, GtkTreePath *path, GtkTreeViewColumn *column)
{
    const MsJson *row = row_by_path(view, path);
    const MsJson *link = column ? cell_of(row, field_of(column)) : NULL;
    ms_json_foreach(value, row)
        link = is_link(link) ? link : value;
    g_autoptr(GError) error = NULL;
    if (is_link(link) &&
        !gtk_show_uri_on_window(GTK_WINDOW(gtk_widget_get_toplevel(GTK_WIDGET(view))),
                                ms_json_string(link), GDK_CURRENT_TIME, &error))
        ms_notice_post(&(MsNotice){MS_NOTICE_FAILURE, "The link could not be opened",
                                   "Choose a default web browser in your desktop’s settings."},
                       FALSE);
}

static int text_width(GtkWidget *view, const char *text)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(view, text);
    int width = 0;
    pango_layout_get_pixel_size(layout, &width, NULL);
    return width;
}

static gboolean on_tooltip(GtkTreeView *view, int x, int y, gboolean by_keyboard,
                           GtkTooltip *tooltip)
{
    g_autoptr(GtkTreePath) path = NULL;
    GtkTreeViewColumn *column = NULL;
    gtk_tree_view_convert_widget_to_bin_window_coords(view, x, y, &x, &y);
    if (by_keyboard)
        gtk_tree_view_get_cursor(view, &path, &column);
    else
        gtk_tree_view_get_path_at_pos(view, x, y, &path, &column, NULL, NULL);
    if (!path || !column)
        return FALSE;
    const MsJson *value = cell_of(row_by_path(view, path), field_of(column));
    g_autofree char *text = cell_text(value, LONGEST_TOOLTIP);
    g_autofree char *tip = g_strconcat(text, is_link(value) ? "\nDouble-click to open" : "", NULL);
    gtk_tooltip_set_text(tooltip, tip);
    gtk_tree_view_set_tooltip_cell(view, tooltip, path, column, NULL);
    return is_link(value) || text_width(GTK_WIDGET(view), text) + 2 * CELL_PADDING >
                                 gtk_tree_view_column_get_width(column);
}

static int judge_width(GtkWidget *view, const MsJson *rows, const char *field)
{
    /* The heading is bold, and needs room for the arrow that shows the order. */
    int width = text_width(view, field) * 9 / 8 + 2 * CELL_PADDING;
    const MsJson *row = ms_json_first(rows);
    for (int i = 0; row && i < SAMPLED_ROWS; i++, row = ms_json_next(row)) {
        const MsJson *value = cell_of(row, field);
        g_autofree char *text = cell_text(value, is_link(value) ? WIDEST_LINK : WIDEST_COLUMN);
        width = MAX(width, text_width(view, text));
    }
    return width + 3 * CELL_PADDING;
}

static void add_column(GtkTreeView *view, const MsJson *rows, const char *field)
{
    GtkCellRenderer *cell =
        g_object_new(GTK_TYPE_CELL_RENDERER_TEXT, "ellipsize", PANGO_ELLIPSIZE_END, "xpad",
                     CELL_PADDING, "ypad", 4, NULL);
    /* A heading of GTK's own would take an underscore for a mnemonic. */
    GtkWidget *heading = gtk_widget_new(GTK_TYPE_LABEL, "label", field, "visible", TRUE, NULL);
    int index = (int)gtk_tree_view_get_n_columns(view);
    GtkTreeViewColumn *column =
        g_object_new(GTK_TYPE_TREE_VIEW_COLUMN, "title", field, "widget", heading, "resizable",
                     TRUE, "sizing", GTK_TREE_VIEW_COLUMN_FIXED, "fixed-width",
                     judge_width(GTK_WIDGET(view), rows, field), "sort-column-id", index, NULL);
    gtk_tree_view_column_pack_start(column, cell, TRUE);
    gtk_tree_view_column_set_cell_data_func(column, cell, draw_cell, NULL, NULL);
    gtk_tree_view_append_column(view, column);
}

static void add_column_once(GtkTreeView *view, const MsJson *rows, const char *field,
                            GHashTable *shown)
{
    if (g_hash_table_size(shown) < MOST_COLUMNS && g_hash_table_add(shown, (gpointer)field))
        add_column(view, rows, field);
}

static void add_columns(GtkTreeView *view, const MsJson *rows)
{
    g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);
    ms_json_foreach(row, rows) {
        gboolean object = ms_json_type(row) == MS_JSON_OBJECT;
        if (!object)
            add_column_once(view, rows, PLAIN_FIELD, shown);
        ms_json_foreach(value, object ? row : NULL)
            add_column_once(view, rows, ms_json_key(value), shown);
    }
}

static GtkTreeView *view_of(GtkWidget *table)
{
    return GTK_TREE_VIEW(gtk_bin_get_child(GTK_BIN(table)));
}

void ms_table_set_rows(GtkWidget *table, MsJson *rows)
{
    GtkTreeView *view = view_of(table);
    g_autoptr(GtkListStore) store = gtk_list_store_new(1, G_TYPE_POINTER);
    g_object_set_data_full(G_OBJECT(store), "rows", rows, (GDestroyNotify)ms_json_free);
    ms_json_foreach(row, rows)
        gtk_list_store_insert_with_values(store, NULL, -1, 0, row, -1);
    for (int i = 0; i < (int)gtk_tree_view_get_n_columns(view); i++)
        gtk_tree_sortable_set_sort_func(GTK_TREE_SORTABLE(store), i, compare_rows,
                                        g_strdup(field_of(gtk_tree_view_get_column(view, i))),
                                        g_free);

    GtkTreeModel *before = gtk_tree_view_get_model(view);
    int column = 0;
    GtkSortType order = GTK_SORT_ASCENDING;
    if (before && gtk_tree_sortable_get_sort_column_id(GTK_TREE_SORTABLE(before), &column, &order))
        gtk_tree_sortable_set_sort_column_id(GTK_TREE_SORTABLE(store), column, order);
    g_autoptr(GtkTreePath) top = NULL;
    if (before)
        gtk_tree_view_get_visible_range(view, &top, NULL);
    gtk_tree_view_set_model(view, GTK_TREE_MODEL(store));
    if (top && row_by_path(view, top))
        gtk_tree_view_scroll_to_cell(view, top, NULL, TRUE, 0, 0);
}

GtkWidget *ms_table_new(const char *name, MsJson *rows)
{
    GtkWidget *view = gtk_widget_new(GTK_TYPE_TREE_VIEW, "fixed-height-mode", TRUE, "enable-search",
                                     FALSE, "has-tooltip", TRUE, NULL);
    add_columns(GTK_TREE_VIEW(view), rows);
    g_signal_connect(view, "row-activated", G_CALLBACK(on_activated), NULL);
    g_signal_connect(view, "query-tooltip", G_CALLBACK(on_tooltip), NULL);
    GtkWidget *table = ms_scroller_new(ms_named(view, "%s", name));
    /* A scroll bar that shows tells of the columns that are out of sight. */
    gtk_scrolled_window_set_overlay_scrolling(GTK_SCROLLED_WINDOW(table), FALSE);
    ms_table_set_rows(table, rows);
    return table;
}

MsJson *ms_table_get_rows(GtkWidget *table)
{
    GtkTreeModel *model = gtk_tree_view_get_model(view_of(table));
    MsJson *rows = ms_json_new_array();
    GtkTreeIter place;
    for (gboolean more = gtk_tree_model_get_iter_first(model, &place); more;
         more = gtk_tree_model_iter_next(model, &place))
        ms_json_append(rows, ms_json_copy(row_at(model, &place)));
    return rows;
}
