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

/* Every field that any row has, in order of first appearance, ended by NULL. */
static const char **all_columns(const MsJson *rows)
{
    GPtrArray *columns = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    ms_json_foreach(row, rows) {
        gboolean object = ms_json_type(row) == MS_JSON_OBJECT;
        if (!object && g_hash_table_add(seen, (gpointer)plain_column))
            g_ptr_array_add(columns, (gpointer)plain_column);
        ms_json_foreach(field, object ? row : NULL)
            if (g_hash_table_add(seen, (gpointer)ms_json_key(field)))
                g_ptr_array_add(columns, (gpointer)ms_json_key(field));
    }
    g_ptr_array_add(columns, NULL);
    return (const char **)g_ptr_array_free(columns, FALSE);
}

static const MsJson *cell_of(const MsJson *row, const char *column)
{
    if (ms_json_type(row) == MS_JSON_OBJECT)
        return ms_json_get(row, column);
    return g_str_equal(column, plain_column) ? row : NULL;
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
    for (const char *const *column = columns; *column; column++) {
        const MsJson *value = row ? cell_of(row, *column) : NULL;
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
    g_autofree const char **columns = all_columns(rows);
    if (!*columns)
        return;

    write_row(out, grid, columns, NULL);
    for (const char **column = columns; grid == &markdown && *column; column++)
        g_string_append(out, column[1] ? "| --- " : "| --- |\n");
    ms_json_foreach(row, rows)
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

void ms_render_table(GString *out, const MsJson *rows, const char *const *columns)
{
    g_autofree const char **all = columns ? NULL : all_columns(rows);
    columns = columns ? columns : all;
    guint count = g_strv_length((GStrv)columns);
    if (count == 0 || !ms_json_first(rows))
        return;

    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(cells, g_strdelimit(g_ascii_strup(columns[i], -1), "_", ' '));
    ms_json_foreach(row, rows)
        for (guint i = 0; i < count; i++)
            g_ptr_array_add(cells, table_cell(cell_of(row, columns[i])));

    g_autofree guint *widths = g_new0(guint, count);
    for (guint i = 0; i < cells->len; i++)
        widths[i % count] = MAX(widths[i % count], ms_text_width(cells->pdata[i]));
    for (guint i = 0; i < cells->len; i++) {
        const char *cell = cells->pdata[i];
        int padding = (int)(widths[i % count] - ms_text_width(cell)) + COLUMN_GAP;
        g_string_append_printf(out, "%s%*s", cell, padding, "");
        if (i % count < count - 1)
            continue;
        while (out->len > 0 && out->str[out->len - 1] == ' ')
            g_string_truncate(out, out->len - 1);
        g_string_append_c(out, '\n');
    }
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
        ms_json_foreach(row, rows)
            ms_json_write_format(out, "%p\n", row);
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
