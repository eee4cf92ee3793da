#include "access.h"
#include "base/error.h"
#include "base/url.h"
#include "families.h"
#include "plugin/release.h"
#include "store/columns.h"

#define NAME_PATTERN "^[a-z0-9][a-z0-9._-]{0,63}$"
#define LONGEST_TOKEN_DAYS 366

static gboolean list(MsCall *call, const char *sql, GError **error)
{
    g_autoptr(MsFolder) folder = ms_folder_open(call, error);
    return folder && ms_call_return(call, ms_store_query(folder->store, error, sql, ""));
}

/* Runs a statement that returns what it changed, which becomes the result. To change nothing, or to
 * break a constraint, is an error with the message `refusal`. `second` may be NULL. */
static gboolean change(MsCall *call, const char *sql, const char *first, const char *second,
                       const char *refusal, GError **error)
{
    g_autoptr(MsFolder) folder = ms_folder_open(call, error);
    g_autoptr(MsJson) rows =
        folder ? ms_store_query(folder->store, error, sql, second ? "ss" : "s", first, second)
               : NULL;
    if (ms_json_first(rows))
        return ms_call_return(call, g_steal_pointer(&rows));
    if (!rows && !ms_error_is(*error, "conflict"))
        return FALSE;
    g_clear_error(error);
    ms_error_set(error, MS_ERROR_USAGE, "usage", "%s: %s", first, refusal);
    const char *path = call->command->path;
    return ms_hint(error, "See `monosurf-registry %.*s list`", (int)strcspn(path, " "), path);
}

static gboolean check_name(const MsCall *call, GError **error)
{
    return g_regex_match_simple(NAME_PATTERN, ms_call_string(call, "name"), G_REGEX_DOLLAR_ENDONLY,
                                0) ||
           ms_fail(error, MS_ERROR_USAGE, "usage",
                   "a name is up to 64 small letters, digits, dots, dashes and underscores");
}

static gboolean add_organisation(MsCall *call, GError **error)
{
    return check_name(call, error) &&
           change(call, "INSERT INTO organisations VALUES (?, ?) RETURNING *",
                  ms_call_string(call, "name"), ms_call_string(call, "source"),
                  "that organisation exists already", error);
}

static gboolean set_organisation(MsCall *call, GError **error)
{
    return change(call, "UPDATE organisations SET source = ?2 WHERE name = ?1 RETURNING *",
                  ms_call_string(call, "name"), ms_call_string(call, "source"),
                  "there is no such organisation", error);
}

static gboolean list_organisations(MsCall *call, GError **error)
{
    return list(call,
                "SELECT *, (SELECT count(*) FROM members WHERE publisher = o.name) AS developers, "
                "(SELECT count(*) FROM domains WHERE holder = o.name) AS domains "
                "FROM organisations o ORDER BY name",
                error);
}

static gboolean remove_organisation(MsCall *call, GError **error)
{
    return change(call,
                  "DELETE FROM organisations WHERE name = ? AND name != ? "
                  "AND name NOT IN (SELECT holder FROM domains) RETURNING name AS removed",
                  ms_call_string(call, "name"), MS_OFFICIAL,
                  "only an organisation that you added, with no developers and no domains left, "
                  "can be removed",
                  error);
}

static gboolean add_developer(MsCall *call, GError **error)
{
    return check_name(call, error) &&
           change(call, "INSERT INTO developers VALUES (?, ?) RETURNING *",
                  ms_call_string(call, "name"), ms_call_string(call, "org"),
                  "that developer exists already, or the organisation does not", error);
}

static gboolean list_developers(MsCall *call, GError **error)
{
    return list(call, "SELECT * FROM members ORDER BY name", error);
}

static gboolean remove_developer(MsCall *call, GError **error)
{
    return change(call, "DELETE FROM developers WHERE name = ? RETURNING name AS removed",
                  ms_call_string(call, "name"), NULL, "there is no such developer", error);
}

static gboolean new_token(MsCall *call, GError **error)
{
    const char *developer = ms_call_string(call, "developer");
    double seconds = ms_call_number(call, "for");
    if (seconds > LONGEST_TOKEN_DAYS * 24 * 3600)
        return ms_fail(error, MS_ERROR_USAGE, "usage", "a token lasts at most %dd",
                       LONGEST_TOKEN_DAYS);
    g_autoptr(MsFolder) folder = ms_folder_open(call, error);
    if (folder && ms_call_return(call, ms_access_issue_token(folder, developer, seconds, error))) {
        ms_call_say(call, "%s", ms_json_get_string(call->result, "token"));
        ms_host_note(call->host, "token %s lasts until %s", ms_json_get_string(call->result, "id"),
                     ms_json_get_string(call->result, "expires"));
        return TRUE;
    }
    if (!ms_error_is(*error, "conflict"))
        return FALSE;
    g_clear_error(error);
    ms_error_set(error, MS_ERROR_USAGE, "usage", "%s: there is no such developer", developer);
    return ms_hint(error, "Run `monosurf-registry developer add %s`", developer);
}

static gboolean list_tokens(MsCall *call, GError **error)
{
    return list(call,
                "SELECT id, developer, strftime(" MS_SQL_ISO ", expires, 'unixepoch') AS expires, "
                "iif(revoked, 'revoked', iif(expires > " MS_SQL_NOW ", 'valid', 'expired')) "
                "AS state FROM tokens ORDER BY rowid",
                error);
}

static gboolean revoke_token(MsCall *call, GError **error)
{
    return change(call,
                  "UPDATE tokens SET revoked = 1 WHERE id = ? RETURNING id AS revoked, developer",
                  ms_call_string(call, "id"), NULL, "no token has that id", error);
}

static gboolean new_admin_key(MsCall *call, GError **error)
{
    g_autoptr(MsFolder) folder = ms_folder_open(call, error);
    g_autofree char *key = folder ? ms_access_issue_admin_key(folder, error) : NULL;
    if (!key)
        return FALSE;
    ms_call_say(call, "%s", key);
    return ms_call_return(call, ms_json_build("{'key':%s}", key));
}

static gboolean revoke_admin_key(MsCall *call, GError **error)
{
    if (!list(call, "DELETE FROM admin_key", error))
        return FALSE;
    ms_call_say(call, "There is now no admin key.");
    return TRUE;
}

static gboolean transfer_domain(MsCall *call, GError **error)
{
    return change(call,
                  "UPDATE domains SET holder = ?2, source = NULL WHERE domain = ?1 AND ?2 IN "
                  "(SELECT name FROM organisations UNION SELECT publisher FROM members) "
                  "RETURNING domain, holder",
                  ms_call_string(call, "domain"), ms_call_string(call, "publisher"),
                  "there is no such domain, or no such publisher", error);
}

#define ARGUMENT(name, type, help)                                                                 \
    {                                                                                              \
        name, type, NULL, help, MS_PARAM_POSITIONAL | MS_PARAM_REQUIRED                            \
    }

static const MsParam name[] = {ARGUMENT("name", MS_PARAM_TEXT, "Their name"), {0}};

static const MsParam source[] = {
    {"source", MS_PARAM_TEXT, "LEVEL", "The level of what it publishes", MS_PARAM_REQUIRED,
     .choices = ms_release_sources},
    {0},
};

static const MsCommand commands[] = {
    {
        .path = "org add",
        .summary = "Add an organisation",
        .params = {name, source, ms_folder_params},
        .examples = MS_EXAMPLES("org add acme --source partner"),
        .run = add_organisation,
    },
    {
        .path = "org set",
        .summary = "Change an organisation's level, for its uploads from now on",
        .params = {name, source, ms_folder_params},
        .run = set_organisation,
    },
    {"org list", "List the organisations", .params = {ms_folder_params}, .run = list_organisations},
    {"org rm", "Remove an organisation", .params = {name, ms_folder_params},
     .run = remove_organisation},
    {
        .path = "developer add",
        .summary = "Add a developer",
        .details = "Without an organisation, they publish as @NAME at the level dev.",
        .params = {name, MS_PARAMS({"org", MS_PARAM_TEXT, "NAME", "Their organisation"}),
                   ms_folder_params},
        .examples = MS_EXAMPLES("developer add ada --org acme"),
        .run = add_developer,
    },
    {"developer list", "List the developers", .params = {ms_folder_params}, .run = list_developers},
    {
        .path = "developer rm",
        .summary = "Remove a developer, and with that all their tokens",
        .params = {name, ms_folder_params},
        .run = remove_developer,
    },
    {
        .path = "token new",
        .summary = "Print a new token, for `monosurf registry login`",
        .params = {MS_PARAMS(
                       ARGUMENT("developer", MS_PARAM_TEXT, "Whom it is for"),
                       {"for", MS_PARAM_DURATION, "TIME", "How long it lasts", .fallback = "90d"}),
                   ms_folder_params},
        .examples = MS_EXAMPLES("token new ada --for 30d"),
        .run = new_token,
    },
    {"token list", "List the tokens by id", .params = {ms_folder_params}, .run = list_tokens},
    {
        .path = "token revoke",
        .summary = "Revoke a token, at once",
        .params = {MS_PARAMS(ARGUMENT("id", MS_PARAM_TEXT, "As in `token list`")),
                   ms_folder_params},
        .run = revoke_token,
    },
    {
        .path = "admin-key new",
        .summary =
            "Print a new admin key, which publishes as \"" MS_OFFICIAL "\" and ends the last",
        .params = {ms_folder_params},
        .run = new_admin_key,
    },
    {"admin-key revoke", "End the admin key", .params = {ms_folder_params},
     .run = revoke_admin_key},
    {
        .path = "domain transfer",
        .summary = "Give a domain to another publisher",
        .params = {MS_PARAMS(
                       ARGUMENT("domain", MS_PARAM_DOMAIN, "The site"),
                       ARGUMENT("publisher", MS_PARAM_TEXT, "An organisation, or @DEVELOPER")),
                   ms_folder_params},
        .examples = MS_EXAMPLES("domain transfer example.com acme"),
        .run = transfer_domain,
    },
    {0},
};

const MsFamily ms_publishers_family = {"Publishers", 20, commands};
