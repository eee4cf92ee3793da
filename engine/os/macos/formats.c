#include "os/macos/formats.h"

#include <string.h>

#define TEAM_LINE "\nTeamIdentifier="
#define TEAM_LENGTH 10

/* The count, the program's path, NULs as padding, the arguments, and then the environment. */
GStrv ms_macos_parse_arguments(const char *answer, gsize size)
{
    int count = 0;
    if (size <= sizeof count)
        return NULL;
    memcpy(&count, answer, sizeof count);
    const char *end = answer + size;
    const char *at = answer + sizeof count;
    at += strnlen(at, end - at);
    while (at < end && !*at)
        at++;

    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    for (int i = 0; i < count; i++) {
        const char *stop = memchr(at, '\0', end - at);
        if (!stop)
            return NULL;
        g_strv_builder_add(arguments, at);
        at = stop + 1;
    }
    return count > 0 ? g_strv_builder_end(arguments) : NULL;
}

/* The last such line, since the program's path is printed first and could hold one. */
char *ms_macos_parse_team(const char *report)
{
    const char *line = g_strrstr(report, TEAM_LINE);
    const char *team = line ? line + strlen(TEAM_LINE) : "";
    gsize length = strspn(team, G_CSET_A_2_Z G_CSET_DIGITS);
    return length == TEAM_LENGTH && team[length] == '\n' ? g_strndup(team, length) : NULL;
}

char *ms_macos_security_line(const char *const *words)
{
    gsize size = 1;
    for (const char *const *word = words; *word; word++) {
        if (strpbrk(*word, "\"\\\r\n"))
            return NULL;
        size += strlen(*word) + strlen("\"\" ");
    }
    char *line = g_malloc0(size);
    for (char *at = line; *words; words++)
        at += g_snprintf(at, line + size - at, "\"%s\"%c", *words, words[1] ? ' ' : '\n');
    return line;
}

static void append_string(GString *list, const char *text)
{
    g_autofree char *element = g_markup_printf_escaped("<string>%s</string>", text);
    g_string_append(list, element);
}

char *ms_macos_launch_agent(const char *label, const char *const *argv, const char *home)
{
    GString *list = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                 "<plist version=\"1.0\"><dict>\n<key>Label</key>");
    append_string(list, label);
    g_string_append(list, "\n<key>ProgramArguments</key><array>");
    for (; *argv; argv++)
        append_string(list, *argv);
    g_string_append(list, "</array>\n");
    if (home) {
        g_string_append(list, "<key>EnvironmentVariables</key><dict><key>MONOSURF_HOME</key>");
        append_string(list, home);
        g_string_append(list, "</dict>\n");
    }
    /* launchd throttles a job that is not Interactive, and the browsers that it starts. */
    g_string_append(list, "<key>RunAtLoad</key><true/>\n"
                          "<key>LimitLoadToSessionType</key><string>Aqua</string>\n"
                          "<key>ProcessType</key><string>Interactive</string>\n"
                          "</dict></plist>\n");
    return g_string_free(list, FALSE);
}

char *ms_macos_lasting_path(const char *path)
{
    static const char keg[] = "/Cellar/monosurf/";
    const char *found = strstr(path, keg);
    const char *rest = found ? strchr(found + strlen(keg), '/') : NULL;
    return rest ? g_strdup_printf("%.*s/opt/monosurf%s", (int)(found - path), path, rest)
                : g_strdup(path);
}
