/* Stands in for chrome.exe under wine. It takes its pipes as Chromium does, from the C runtime's
 * descriptors 3 and 4, and joins them to the loopback port in RELAY_PORT. There the test reads one
 * line, the arguments with tabs between them, and starts a Chromium for Linux. */
#include <glib.h>
#include <io.h>
#include <winsock2.h>

static SOCKET test;

static gpointer pass_commands(G_GNUC_UNUSED gpointer data)
{
    char block[16384];
    DWORD count = 0;
    while (ReadFile((HANDLE)_get_osfhandle(3), block, sizeof block, &count, NULL))
        send(test, block, (int)count, 0);
    shutdown(test, SD_SEND);
    return NULL;
}

static void pass_replies(void)
{
    char block[16384];
    DWORD written = 0;
    for (int count; (count = recv(test, block, sizeof block, 0)) > 0;)
        WriteFile((HANDLE)_get_osfhandle(4), block, count, &written, NULL);
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    WSADATA library;
    struct sockaddr_in address = {
        .sin_family = AF_INET,
        .sin_port = g_htons(g_ascii_strtoull(g_getenv("RELAY_PORT"), NULL, 10)),
        .sin_addr.s_addr = g_htonl(INADDR_LOOPBACK),
    };
    WSAStartup(MAKEWORD(2, 2), &library);
    test = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(test, (struct sockaddr *)&address, sizeof address) != 0)
        return 1;

    g_autofree char *arguments = g_strjoinv("\t", argv + 1);
    g_autofree char *line = g_strconcat(arguments, "\n", NULL);
    send(test, line, (int)strlen(line), 0);
    g_thread_unref(g_thread_new("commands", pass_commands, NULL));
    pass_replies();
    return 0;
}
