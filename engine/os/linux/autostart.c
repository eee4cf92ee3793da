#include "os/autostart.h"

#include "base/file.h"

#define GROUP G_KEY_FILE_DESKTOP_GROUP

static char *entry_path(void)
{
    return g_build_filename(g_get_user_config_dir(), "autostart", "monosurf-tray.desktop", NULL);
}

/* A desktop's own settings turn an entry off by one of these keys. */
gboolean ms_autostart_is_enabled(void)
{
    static const char gnome_key[] = "X-GNOME-Autostart-enabled";
    g_autofree char *path = entry_path();
    g_autoptr(GKeyFile) entry = g_key_file_new();
    return g_key_file_load_from_file(entry, path, G_KEY_FILE_NONE, NULL) &&
           !g_key_file_get_boolean(entry, GROUP, G_KEY_FILE_DESKTOP_KEY_HIDDEN, NULL) &&
           (!g_key_file_has_key(entry, GROUP, gnome_key, NULL) ||
            g_key_file_get_boolean(entry, GROUP, gnome_key, NULL));
}

/* The Exec key has quoting rules of its own, which are not a shell's. */
static void append_word(GString *command, const char *word)
{
    g_string_append(command, command->len ? " \"" : "\"");
    for (; *word; word++) {
        if (strchr("\"`$\\%", *word))
            g_string_append_c(command, *word == '%' ? '%' : '\\');
        g_string_append_c(command, *word);
    }
    g_string_append_c(command, '"');
}

gboolean ms_autostart_enable(const char *const *argv, GError **error)
{
    g_autoptr(GString) command = g_string_new(NULL);
    const char *home = g_getenv("MONOSURF_HOME");
    if (home && *home) {
        g_autofree char *absolute = g_canonicalize_filename(home, NULL);
        g_autofree char *setting = g_strconcat("MONOSURF_HOME=", absolute, NULL);
        append_word(g_string_append(command, "env"), setting);
    }
    for (; *argv; argv++)
        append_word(command, *argv);

    g_autoptr(GKeyFile) entry = g_key_file_new();
    g_key_file_set_string(entry, GROUP, G_KEY_FILE_DESKTOP_KEY_TYPE, "Application");
    g_key_file_set_string(entry, GROUP, G_KEY_FILE_DESKTOP_KEY_NAME, "MonoSurf");
    g_key_file_set_string(entry, GROUP, G_KEY_FILE_DESKTOP_KEY_EXEC, command->str);
    g_autofree char *text = g_key_file_to_data(entry, NULL, NULL);
    g_autofree char *path = entry_path();
    return ms_file_store(path, text, -1, error);
}

gboolean ms_autostart_disable(GError **error)
{
    g_autofree char *path = entry_path();
    return ms_file_remove(path, error);
}
