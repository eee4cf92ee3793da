#include "command/render.h"

#include "base/error.h"
#include "base/text.h"
#include "plugin/display.h"

#define COLUMN_GAP 2

const char *const ms_format_names[] = {"text", "json", "jsonl", "csv", "md", NULL};

typedef void (*CellWriter)(GString *out, const char *text, gboolean is_number);

/* How a format writes rows. */
typedef struct {
    const char *start;
    const char *between;
    const char *end;
    CellWriter write_cell;
} Grid;

MsFormat ms_format_from_name(const char *name)
{
    for (int i = 0; name && ms_format_names[i]; i++)
        if (g_ascii_strcasecmp(ms_format_names[i], name) == 0)
            return i;
    return MS_FORMAT_TEXT;
}

/* The name of the one column of a row that is not an object. */
static const char plain_column[] = "value";

static void add_column(GStrvBuilder *columns, GHashTable *seen, const char *name)
{
    if (g_hash_table_contains(seen, name))
        return;
    g_hash_table_add(seen, g_strdup(name));
    g_strv_builder_add(columns, name);
}

/* Every field that any row has, in order of first appearance. */
static GStrv all_columns(const MsJson *rows)
{
    g_autoptr(GStrvBuilder) columns = g_strv_builder_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(MsJsonWalk) walk = ms_json_walk(rows);
    for (const MsJson *row; (row = ms_json_walk_next(&walk));) {
        gboolean object = ms_json_type(row) == MS_JSON_OBJECT;
        if (!object)
            add_column(columns, seen, plain_column);
        ms_json_foreach(field, object ? row : NULL)
            add_column(columns, seen, ms_json_key(field));
    }
    return g_strv_builder_end(columns);
}

/* A row's fields by name, since an object's own look-up takes as long as the row is wide. */
static GHashTable *cells_of(const MsJson *row)
{
    GHashTable *cells = g_hash_table_new(g_str_hash, g_str_equal);
    gboolean object = ms_json_type(row) == MS_JSON_OBJECT;
    if (!object)
        g_hash_table_insert(cells, (gpointer)plain_column, (gpointer)row);
    ms_json_foreach(field, object ? row : NULL)
        g_hash_table_insert(cells, (gpointer)ms_json_key(field), field);
    return cells;
}

static void write_csv_cell(GString *out, const char *text, gboolean is_number)
{
    /* A spreadsheet would run text that starts like a formula. */
    char first = text[strspn(text, " \t\r\n")];
    gboolean formula =
        !is_number && ((first && strchr("=+-@", first)) || *text == '\t' || *text == '\r');
    g_autoptr(GString) cell = g_string_new(formula ? "'" : "");
    ms_text_append_printable(cell, text);
    if (!strpbrk(cell->str, "\",;\t\n")) {
        g_string_append(out, cell->str);
        return;
    }
    g_string_append_c(out, '"');
    for (const char *at = cell->str; *at; at++)
        g_string_append_c(*at == '"' ? g_string_append_c(out, '"') : out, *at);
    g_string_append_c(out, '"');
}

static void write_markdown_cell(GString *out, const char *text, G_GNUC_UNUSED gboolean is_number)
{
    g_autoptr(GString) cell = g_string_new(NULL);
    ms_text_append_printable(cell, text);
    for (const char *at = cell->str; *at; at++) {
        if (*at == '\n' || *at == '<')
            g_string_append(out, *at == '<' ? "&lt;" : "<br>");
        else
            g_string_append_c(strchr("\\|`*[]", *at) ? g_string_append_c(out, '\\') : out, *at);
    }
}

/* With no row, writes the headings. */
static void write_row(GString *out, const Grid *grid, const char *const *columns, const MsJson *row)
{
    g_autoptr(GHashTable) cells = cells_of(row);
    for (const char *const *column = columns; *column; column++) {
        const MsJson *value = g_hash_table_lookup(cells, *column);
        g_autofree char *text = row ? ms_json_to_text(value) : g_strdup(*column);
        g_string_append(out, column == columns ? grid->start : grid->between);
        grid->write_cell(out, text, ms_json_type(value) == MS_JSON_NUMBER);
    }
    g_string_append(out, grid->end);
}

static void write_grid(GString *out, const MsJson *rows, MsFormat format)
{
    static const Grid csv = {"", ",", "\n", write_csv_cell};
    static const Grid markdown = {"| ", " | ", " |\n", write_markdown_cell};
    const Grid *grid = format == MS_FORMAT_CSV ? &csv : &markdown;
    g_auto(GStrv) names = all_columns(rows);
    const char *const *columns = (const char *const *)names;
    if (!*columns)
        return;

    write_row(out, grid, columns, NULL);
    for (const char *const *column = columns; grid == &markdown && *column; column++)
        g_string_append(out, column[1] ? "| --- " : "| --- |\n");
    g_auto(MsJsonWalk) walk = ms_json_walk(rows);
    for (const MsJson *row; (row = ms_json_walk_next(&walk));)
        write_row(out, grid, columns, row);
}

/* For people: a list as its members, and true and false as words. */
static char *table_cell(const MsJson *value)
{
    GString *cell = g_string_new(NULL);
    gboolean list = ms_json_type(value) == MS_JSON_ARRAY;
    for (const MsJson *part = list ? ms_json_first(value) : value; part;) {
        g_autofree char *text = ms_json_type(part) == MS_JSON_BOOLEAN
                                    ? g_strdup(ms_json_is_true(part) ? "yes" : "no")
                                    : ms_json_to_text(part);
        ms_text_append_line(cell, text);
        part = list ? ms_json_next(part) : NULL;
        g_string_append(cell, part ? ", " : "");
    }
    return g_string_free(cell, FALSE);
}

/* With no cells, gives the column's heading. */
static char *table_text(GHashTable *cells, const char *column)
{
    return cells ? table_cell(g_hash_table_lookup(cells, column))
                 : g_strdelimit(g_ascii_strup(column, -1), "_", ' ');
}

static void widen_columns(guint *widths, const char *const *columns, const MsJson *row)
{
    g_autoptr(GHashTable) cells = row ? cells_of(row) : NULL;
    for (guint i = 0; columns[i]; i++) {
        g_autofree char *cell = table_text(cells, columns[i]);
        guint width = ms_text_width(cell);
        widths[i] = MAX(widths[i], width);
    }
}

static void write_table_row(GString *out, const guint *widths, const char *const *columns,
                            const MsJson *row)
{
    g_autoptr(GHashTable) cells = row ? cells_of(row) : NULL;
    for (guint i = 0; columns[i]; i++) {
        g_autofree char *cell = table_text(cells, columns[i]);
        int padding = (int)(widths[i] - ms_text_width(cell)) + COLUMN_GAP;
        g_string_append_printf(out, "%s%*s", cell, padding, "");
    }
    while (out->len > 0 && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

void ms_render_table(GString *out, const MsJson *rows, const char *const *columns)
{
    g_auto(GStrv) all = columns ? NULL : all_columns(rows);
    columns = columns ? columns : (const char *const *)all;
    if (!*columns || !ms_json_has_members(rows))
        return;

    g_autofree guint *widths = g_new0(guint, g_strv_length((GStrv)columns));
    g_auto(MsJsonWalk) measuring = ms_json_walk(rows);
    g_auto(MsJsonWalk) writing = ms_json_walk(rows);
    const MsJson *row = NULL;
    do
        widen_columns(widths, columns, row);
    while ((row = ms_json_walk_next(&measuring)));
    do
        write_table_row(out, widths, columns, row);
    while ((row = ms_json_walk_next(&writing)));
}

static void write_text(GString *out, const MsCall *call, gboolean terminal)
{
    if (call->text && call->verbatim && !terminal)
        ms_text_append_unescapable(out, call->text->str);
    else if (call->text)
        ms_text_append_printable(out, call->text->str);
    else if (ms_json_type(call->result) == MS_JSON_ARRAY)
        ms_render_table(out, call->result, NULL);
}

void ms_render_result(GString *out, const MsCall *call, gboolean terminal)
{
    const MsJson *result = call->result;
    if (call->format == MS_FORMAT_JSON && result) {
        ms_json_write(out, result, terminal ? MS_JSON_PRETTY : MS_JSON_COMPACT);
        g_string_append_c(out, '\n');
        return;
    }
    gboolean list = ms_json_type(result) == MS_JSON_ARRAY;
    if (!result || (call->format == MS_FORMAT_TEXT && (call->text || list))) {
        write_text(out, call, terminal);
        return;
    }

    g_autoptr(MsJson) single = list ? NULL : ms_json_build("[%p]", result);
    const MsJson *rows = list ? result : single;
    if (call->format == MS_FORMAT_TEXT) {
        ms_display_append(out, &(MsDisplay){0}, rows);
    } else if (call->format == MS_FORMAT_JSONL) {
        ms_json_write_lines(out, rows);
    } else {
        write_grid(out, rows, call->format);
    }
}

MsJson *ms_render_error(const GError *error)
{
    const char *hint = ms_error_get_hint(error);
    return ms_json_build("{'code':%s,'message':%s,'hint':%s}", ms_error_get_reason(error),
                         error->message, hint ? hint : "");
}
