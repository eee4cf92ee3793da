#include "profile-screen.h"

#include "base/error.h"
#include "base/text.h"
#include "command/render.h"
#include "screen.h"

#define FIRST_PROFILE_ROW 3
#define MESSAGE_ROWS 3
#define KEYS "n new  Enter default  s start  x stop  d remove  Up/Down move  q quit"

typedef struct {
    MsScreen *screen;
    MsHost host; /* one that neither prints nor asks */
    MsJson *profiles;
    int selected;
    char *message;
} View;

/* Runs a command, and shows what it says. */
static void run(View *view, const char *const *argv)
{
    g_autoptr(MsCall) call = ms_call_new(&view->host);
    g_autoptr(GError) error = NULL;
    g_free(view->message);
    if (ms_call_run(call, argv, &error))
        view->message = g_strdup(ms_call_text(call)->str);
    else
        view->message = g_strconcat(error->message, ". ", ms_error_get_hint(error), NULL);
}

static gboolean reload(View *view, GError **error)
{
    g_autoptr(MsCall) call = ms_call_new(&view->host);
    if (!ms_call_run(call, (const char *[]){"profile", "list", NULL}, error))
        return FALSE;
    ms_json_free(view->profiles);
    view->profiles = g_steal_pointer(&call->result);
    int last = (int)ms_json_length(view->profiles) - 1;
    view->selected = MAX(MIN(view->selected, last), 0);
    return TRUE;
}

static void draw_profiles(const View *view, int room)
{
    g_autoptr(MsJson) rows = ms_json_new_array();
    ms_json_foreach(profile, view->profiles)
        ms_json_append(
            rows,
            ms_json_build("{'name':%p,'default':%s,'state':%s,'window':%s,'browser':%p,'port':%p}",
                          ms_json_get(profile, "name"),
                          ms_json_get_boolean(profile, "default") ? "default" : "",
                          ms_json_get_boolean(profile, "running") ? "running" : "stopped",
                          ms_json_get_boolean(profile, "headed") ? "visible" : "headless",
                          ms_json_get(profile, "browser"), ms_json_get(profile, "port")));
    g_autoptr(GString) table = g_string_new(NULL);
    ms_render_table(table, rows, NULL);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(table->str), "\n", -1);

    ms_screen_put(view->screen, FIRST_PROFILE_ROW - 1, MS_STYLE_DIM,
                  *lines ? *lines : "No profiles yet. Press n to make one.");
    int first = MAX(view->selected - room + 1, 0);
    for (int i = first; i < (int)g_strv_length(lines) - 1 && i < first + room; i++)
        ms_screen_put(view->screen, FIRST_PROFILE_ROW + i - first,
                      i == view->selected ? MS_STYLE_SELECTED : MS_STYLE_PLAIN, lines[i + 1]);
}

static void draw(const View *view)
{
    int keys_row = ms_screen_rows(view->screen) - 1;
    int message_row = MAX(keys_row - MESSAGE_ROWS, FIRST_PROFILE_ROW + 1);
    ms_screen_clear(view->screen);
    ms_screen_put(view->screen, 0, MS_STYLE_BOLD, "MonoSurf profiles");
    draw_profiles(view, message_row - FIRST_PROFILE_ROW);

    const char *rest = view->message ? view->message : "";
    for (int row = message_row; row < keys_row && *rest; row++) {
        ms_screen_put(view->screen, row, MS_STYLE_BOLD, rest);
        rest = g_utf8_offset_to_pointer(
            rest, MIN(g_utf8_strlen(rest, -1), ms_screen_columns(view->screen) - 1));
    }
    ms_screen_put(view->screen, keys_row, MS_STYLE_DIM, KEYS);
    ms_screen_show(view->screen);
}

/* Shows the text until a key is pressed. */
static int prompt(View *view, const char *text)
{
    ms_text_assign(&view->message, text);
    int key = MS_KEY_NONE;
    for (; key == MS_KEY_NONE; key = ms_screen_read_key(view->screen))
        draw(view);
    g_clear_pointer(&view->message, g_free);
    return key;
}

static void create(View *view)
{
    g_autoptr(GString) name = g_string_new(NULL);
    for (int key = 0; key != MS_KEY_ENTER;) {
        g_autofree char *text =
            g_strdup_printf("Name of the new profile (Esc cancels): %s_", name->str);
        key = prompt(view, text);
        if (key == MS_KEY_ESCAPE || key == MS_KEY_CLOSED)
            return;
        if (key == MS_KEY_ERASE && name->len > 0)
            g_string_truncate(name, name->len - 1);
        else if (key > 0 && g_ascii_isprint(key))
            g_string_append_c(name, (char)key);
    }
    run(view, (const char *[]){"profile", "new", "--", name->str, NULL});
}

static void act_on_selected(View *view, int key)
{
    const MsJson *profile = ms_json_first(view->profiles);
    for (int i = 0; i < view->selected; i++)
        profile = ms_json_next(profile);
    const char *name = ms_json_get_string(profile, "name");
    if (!name)
        return;

    if (key == MS_KEY_ENTER) {
        run(view, (const char *[]){"profile", "use", name, NULL});
    } else if (key == 's' || key == 'x') {
        ms_text_assign(&view->message, key == 's' ? "Starting..." : "Stopping...");
        draw(view);
        run(view, (const char *[]){key == 's' ? "start" : "stop", name, NULL});
    } else if (key == 'd') {
        g_autofree char *question =
            g_strdup_printf("Delete \"%s\" and all of its logins? y/N", name);
        if (prompt(view, question) == 'y')
            run(view, (const char *[]){"profile", "rm", name, "--yes", NULL});
    }
}

gboolean ms_profile_screen_show(const MsHost *host, GError **error)
{
    View view = {.host = {.cancel = host->cancel}};
    g_autoptr(MsScreen) screen = view.screen = ms_screen_open(host->cancel, error);
    gboolean working = screen != NULL;
    while (working && (working = reload(&view, error))) {
        draw(&view);
        int key = ms_screen_read_key(screen);
        if (key == 'q' || key == MS_KEY_ESCAPE || key == MS_KEY_CLOSED)
            break;
        if (key == MS_KEY_UP || key == 'k')
            view.selected--;
        else if (key == MS_KEY_DOWN || key == 'j')
            view.selected++;
        else if (key == 'n')
            create(&view);
        else
            act_on_selected(&view, key);
    }
    ms_json_free(view.profiles);
    g_free(view.message);
    return working;
}
