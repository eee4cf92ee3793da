/* A GTK module for the tests. A screen reader may ask about a widget that has just been destroyed,
 * and GTK's accessibility code then logs a critical that no program can prevent. This drops those,
 * so that every critical that is left is the tray's fault. */
#include <execinfo.h>
#include <gmodule.h>
#include <stdbool.h>
#include <string.h>

#define MOST_FRAMES 64

G_MODULE_EXPORT void gtk_module_init(int *argc, char ***argv);

/* Whether the stack leads back to the reader's question with no code of the tray on the way.
 * A signal counts as the tray's code, since a handler that ends in a call leaves no frame. */
static bool is_answering_reader(void)
{
    void *frames[MOST_FRAMES];
    int count = backtrace(frames, MOST_FRAMES);
    g_autofree char **names = backtrace_symbols(frames, count);
    for (int i = 0; names && i < count; i++) {
        if (strstr(names[i], "monosurf-tray(") || strstr(names[i], "(g_signal_emit"))
            return false;
        if (strstr(names[i], "/libatk-bridge"))
            return true;
    }
    return false;
}

static void log_unless_late(const char *domain, GLogLevelFlags level, const char *message,
                            void *data)
{
    if (!is_answering_reader())
        g_log_default_handler(domain, level, message, data);
}

void gtk_module_init(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv)
{
    g_log_set_default_handler(log_unless_late, NULL);
}
