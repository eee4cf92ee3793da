#include "os/inspect.h"

#include "base/file.h"
#include "os/posix/platform.h"

#include <sys/stat.h>
#include <unistd.h>

/* The columns of /proc/net/tcp. */
enum {
    LOCAL_ADDRESS = 1,
    STATE = 3,
    UID = 7,
    INODE = 9
};
#define LISTENING "0A"

/* As the kernel prints them on a little-endian machine. */
static const struct {
    const char *hex;
    const char *address;
} loopbacks[] = {
    {"0100007F", "127.0.0.1"},
    {"00000000", "127.0.0.1"},
    {"0000000000000000FFFF00000100007F", "127.0.0.1"},
    {"00000000000000000000000001000000", "::1"},
    {"00000000000000000000000000000000", "::1"},
};

gboolean ms_platform_has_open(int pid, const char *prefix)
{
    g_autofree char *folder = g_strdup_printf("/proc/%d/fd", pid);
    g_auto(GStrv) descriptors = ms_folder_list(folder);
    for (char **descriptor = descriptors; *descriptor; descriptor++) {
        g_autofree char *path = g_build_filename(folder, *descriptor, NULL);
        g_autofree char *target = g_file_read_link(path, NULL);
        if (target && g_str_has_prefix(target, prefix))
            return TRUE;
    }
    return FALSE;
}

static int holder_of(const char *inode)
{
    g_autofree char *socket = g_strdup_printf("socket:[%s]", inode);
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *name; processes && (name = g_dir_read_name(processes));) {
        int pid = (int)g_ascii_strtoll(name, NULL, 10);
        if (pid > 0 && ms_platform_has_open(pid, socket))
            return pid;
    }
    return 0;
}

static void read_socket_line(GArray *listeners, const char *line, const char *port_suffix)
{
    if (!strstr(line, port_suffix))
        return;
    g_auto(GStrv) columns = g_regex_split_simple(" +", line + strspn(line, " "), 0, 0);
    if (g_strv_length(columns) <= INODE || !g_str_equal(columns[STATE], LISTENING))
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(loopbacks); i++) {
        g_autofree char *local = g_strconcat(loopbacks[i].hex, port_suffix, NULL);
        if (!g_str_equal(columns[LOCAL_ADDRESS], local))
            continue;
        MsListenerFacts listener = {loopbacks[i].address,
                                    g_ascii_strtoull(columns[UID], NULL, 10) == geteuid(),
                                    holder_of(columns[INODE])};
        g_array_append_val(listeners, listener);
    }
}

GArray *ms_inspect_listeners(int port)
{
    static const char *const tables[] = {"/proc/net/tcp", "/proc/net/tcp6"};
    GArray *listeners = g_array_new(FALSE, FALSE, sizeof(MsListenerFacts));
    g_autofree char *port_suffix = g_strdup_printf(":%04X", port);
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autoptr(GString) table = ms_file_read(tables[i], 256 * MS_MIB, NULL);
        g_auto(GStrv) lines = g_strsplit(table ? table->str : "", "\n", -1);
        for (char **line = lines; *line; line++)
            read_socket_line(listeners, *line, port_suffix);
    }
    return listeners;
}

GStrv ms_inspect_arguments(int pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/cmdline", pid);
    g_autoptr(GString) text = ms_file_read(path, 16 * MS_MIB, NULL);
    while (text && text->len > 0 && text->str[text->len - 1] == '\0')
        g_string_truncate(text, text->len - 1);
    if (!text || text->len == 0)
        return NULL;
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    for (const char *at = text->str; at < text->str + text->len; at += strlen(at) + 1)
        g_strv_builder_add(arguments, at);
    return g_strv_builder_end(arguments);
}

gboolean ms_inspect_is_same_user(int pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d", pid);
    struct stat status;
    return stat(path, &status) == 0 && status.st_uid == geteuid();
}

gboolean ms_platform_is_this_host(const char *name)
{
    return g_str_equal(name, g_get_host_name());
}
