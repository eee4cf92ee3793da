#include "page/evidence/mask.h"

/* The name in lower case, as words with a space on each side: "userPwd[0]" gives " user pwd ". */
static GString *split_words(const char *name)
{
    GString *words = g_string_new(" ");
    for (const char *at = name; *at; at++) {
        if (at > name && g_ascii_isupper(*at) && g_ascii_islower(at[-1]))
            g_string_append_c(words, ' ');
        g_string_append_c(words, g_ascii_isalpha(*at) ? g_ascii_tolower(*at) : ' ');
    }
    return g_string_append_c(words, ' ');
}

static gboolean is_secret(const char *name)
{
    static const char *const marks[] = {
        "passw",      "pass word", "passphrase", "passcode",  "pass ",    "pwd",
        "psw",        " pw ",      " pin ",      "otp ",      " cvv ",    " cvc ",
        "secret",     "token",     "apikey",     "api key",   " auth ",   "authoriz",
        "credential", "cookie",    "csrf",       "xsrf",      " jwt ",    " sid ",
        "session ",   "sessionid", "sessid",     "signature", "kennwort", "wachtwoord",
        "contrase",   "senha",     "passe ",     " mdp ",     " parol ",  " haslo "};
    g_autoptr(GString) words = split_words(name);
    for (gsize i = 0; i < G_N_ELEMENTS(marks); i++)
        if (strstr(words->str, marks[i]))
            return TRUE;
    return FALSE;
}

/* Whether text of any other form sets a password, as XML, GraphQL and broken JSON may. */
static gboolean sets_password(const char *text)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    for (const char *at = lower; (at = strstr(at, "passw"));) {
        at += strspn(at, G_CSET_a_2_z G_CSET_DIGITS "_");
        at += strspn(at, "\\\"' ");
        if (*at && strchr(":=>", *at))
            return TRUE;
    }
    return FALSE;
}

static gboolean mask_members(MsJson *value)
{
    gboolean masked = FALSE;
    for (MsJson *member = ms_json_first(value), *next; member; member = next) {
        next = ms_json_next(member);
        g_autofree char *key = g_strdup(ms_json_key(member));
        /* A form may be a list of {name, value}. */
        const char *label = g_strcmp0(key, "value") ? key : ms_json_get_string(value, "name");
        gboolean secret =
            label &&
            (is_secret(label) || (ms_json_string(member) && sets_password(ms_json_string(member))));
        if (secret && member == ms_json_get(value, key)) {
            ms_json_set(value, key, ms_json_new_string(MS_MASK));
            masked = TRUE;
        } else {
            masked |= mask_members(member);
        }
    }
    return masked;
}

/* NULL unless `text` is a JSON object or array. */
static char *mask_json(const char *text)
{
    char first = text[strspn(text, " \t\r\n")];
    g_autoptr(MsJson) value =
        first == '{' || first == '[' ? ms_json_parse(text, -1, MS_JSON_LENIENT, NULL) : NULL;
    if (!value)
        return NULL;
    return mask_members(value) ? ms_json_print(value, MS_JSON_COMPACT) : g_strdup(text);
}

static gboolean holds_secret(const char *encoded)
{
    g_autofree char *value = g_uri_unescape_string(encoded, NULL);
    g_autofree char *masked = value ? mask_json(value) : NULL;
    return masked ? !g_str_equal(masked, value) : value && sets_password(value);
}

static void append_pairs(GString *out, const char *text, const char *separators)
{
    while (*text) {
        gsize length = strcspn(text, separators);
        g_autofree char *pair = g_strndup(text, length);
        char *value = strchr(pair, '=');
        if (value)
            *value++ = '\0';
        g_autofree char *name = g_uri_unescape_string(pair, NULL);
        g_string_append(out, pair);
        if (value)
            g_string_append_printf(
                out, "=%s", is_secret(name ? name : pair) || holds_secret(value) ? MS_MASK : value);
        text += length;
        if (*text)
            g_string_append_c(out, *text++);
    }
}

char *ms_mask_url(const char *url)
{
    GString *out = g_string_new(NULL);
    const char *authority = strstr(url, "://");
    const char *tail = url + strcspn(url, "?#");
    if (authority && authority < tail) {
        authority += strlen("://");
        const char *at = g_strrstr_len(authority, (gssize)strcspn(authority, "/?#"), "@");
        if (at) {
            g_string_append(g_string_append_len(out, url, authority - url), MS_MASK);
            url = at;
        }
    }
    g_string_append_len(out, url, tail - url);
    append_pairs(out, tail, "?&#");
    return g_string_free(out, FALSE);
}

static char *mask_multipart(const char *body)
{
    g_autofree char *boundary = g_strndup(body, strcspn(body, "\r\n"));
    g_auto(GStrv) parts = g_strsplit(body, boundary, -1);
    for (char **part = parts; *part; part++) {
        const char *content = strstr(*part, "\r\n\r\n");
        g_autofree char *head = content ? g_strndup(*part, content - *part) : NULL;
        if (!head || !(is_secret(head) || sets_password(content)))
            continue;
        g_free(*part);
        *part = g_strconcat(head, "\r\n\r\n" MS_MASK "\r\n", NULL);
    }
    return g_strjoinv(boundary, parts);
}

char *ms_mask_body(const char *body)
{
    if (g_str_has_prefix(body, "--") && strstr(body, "\r\n\r\n"))
        return mask_multipart(body);
    char *json = mask_json(body);
    if (json)
        return json;
    if (body[strcspn(body, "<{\"")] && sets_password(body))
        return g_strdup(MS_MASK);
    GString *out = g_string_new(NULL);
    append_pairs(out, body, "&\r\n");
    return g_string_free(out, FALSE);
}

MsJson *ms_mask_headers(const MsJson *headers)
{
    static const char *const addresses[] = {"referer", "location", ":path", "refresh", NULL};
    MsJson *masked = ms_json_new_object();
    ms_json_foreach(header, headers) {
        if (!ms_json_key(header) || !ms_json_string(header))
            continue;
        g_autofree char *name = g_ascii_strdown(ms_json_key(header), -1);
        gboolean secret = is_secret(name) && !g_str_has_prefix(name, "access-control-");
        g_autofree char *value = secret ? g_strdup(MS_MASK)
                                 : g_strv_contains(addresses, name)
                                     ? ms_mask_url(ms_json_string(header))
                                     : g_strdup(ms_json_string(header));
        ms_json_set(masked, name, ms_json_new_string(value));
    }
    return masked;
}
