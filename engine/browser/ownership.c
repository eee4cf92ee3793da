#include "browser/ownership.h"

/* In a joined command line, "/x/work" followed by a space could be the start of "/x/work 2". So the
 * flag must be followed by the end or another flag, unless the process is known to use the folder.
 */
static gboolean joined_line_has(const char *line, const char *flag, gboolean uses_folder)
{
    for (const char *at = line; (at = strstr(at, flag)); at++) {
        const char *after = at + strlen(flag);
        if (at > line && at[-1] == ' ' &&
            (!*after || g_str_has_prefix(after, uses_folder ? " " : " --")))
            return TRUE;
    }
    return FALSE;
}

MsOwnership ms_ownership_decide(const MsProcessFacts *facts, const char *data_folder)
{
    if (!facts->same_user)
        return MS_OWNER_FOREIGN;
    if (!facts->arguments || !facts->arguments[0])
        return MS_OWNER_UNKNOWN;

    g_autofree char *flag = g_strconcat("--user-data-dir=", data_folder, NULL);
    gboolean claims = facts->arguments[1]
                          ? g_strv_contains(facts->arguments, flag)
                          : joined_line_has(facts->arguments[0], flag, facts->uses_folder);
    if (!claims)
        return MS_OWNER_FOREIGN;
    return facts->uses_folder ? MS_OWNER_OWNED : MS_OWNER_UNKNOWN;
}
