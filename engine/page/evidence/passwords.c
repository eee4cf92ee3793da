#include "page/evidence/passwords.h"

#include "page/evidence/mask.h"

#define SHORTEST_WITHIN_WORDS 8
/* A form's field may hold an address with a query of its own. */
#define MOST_ENCODINGS 2

struct MsPasswords {
    GPtrArray *values;
};

MsPasswords *ms_passwords_new(void)
{
    return g_memdup2(&(MsPasswords){g_ptr_array_new_with_free_func(g_free)}, sizeof(MsPasswords));
}

void ms_passwords_free(MsPasswords *passwords)
{
    g_ptr_array_unref(passwords->values);
    g_free(passwords);
}

void ms_passwords_add(MsPasswords *passwords, const char *value)
{
    if (value && *value &&
        !g_ptr_array_find_with_equal_func(passwords->values, value, g_str_equal, NULL))
        g_ptr_array_add(passwords->values, g_strdup(value));
}

void ms_passwords_feed(MsPasswords *passwords, const char *method, const MsJson *params)
{
    if (g_str_equal(method, "Runtime.bindingCalled"))
        ms_passwords_add(passwords, ms_json_get_string(params, "payload"));
}

/* The length of `byte` at `text`, as it is or percent-encoded `layers` times; else 0. */
static gsize match_byte(const char *text, char byte, guint layers)
{
    if (layers == 0 || *text != '%')
        return *text == byte;
    char digits[sizeof "FF"];
    g_snprintf(digits, sizeof digits, "%02X", (guchar)byte);
    gsize length = 1;
    for (; layers > 1 && g_str_has_prefix(text + length, "25"); layers--)
        length += 2;
    return g_ascii_strncasecmp(text + length, digits, 2) == 0 ? length + 2 : 0;
}

/* With `escaped`, as within a JSON string. */
static gsize match_spelling(const char *text, const char *password, guint layers, gboolean escaped)
{
    const char *at = text;
    for (; *password; password++) {
        if (escaped && strchr("\"\\", *password))
            at += match_byte(at, '\\', layers);
        gsize length = match_byte(at, *password, layers);
        if (!length && *password == ' ')
            length = match_byte(at, '+', layers);
        if (!length)
            return 0;
        at += length;
    }
    return (gsize)(at - text);
}

static gsize match(const char *text, const char *password)
{
    gsize longest = 0;
    for (guint layers = 0; layers <= MOST_ENCODINGS; layers++) {
        gsize plain = match_spelling(text, password, layers, FALSE);
        gsize escaped = match_spelling(text, password, layers, TRUE);
        longest = MAX(longest, MAX(plain, escaped));
    }
    return longest;
}

static gboolean joins(char neighbour)
{
    return g_ascii_isalnum(neighbour) || (neighbour && strchr("./-_", neighbour));
}

/* An escape such as %22 ends in a digit, but is no part of the word that follows it. */
static gboolean stands_alone(const char *text, const char *at, gsize length)
{
    return (at == text || !joins(at[-1]) || (at - text >= 3 && at[-3] == '%')) &&
           !joins(at[length]);
}

char *ms_passwords_mask(const MsPasswords *passwords, const char *text)
{
    GString *out = g_string_new(NULL);
    for (const char *at = text; *at;) {
        gsize longest = 0;
        for (guint i = 0; i < passwords->values->len; i++) {
            const char *password = passwords->values->pdata[i];
            gsize length = *at == *password || strchr("%+\\", *at) ? match(at, password) : 0;
            if (length > longest &&
                (strlen(password) >= SHORTEST_WITHIN_WORDS || stands_alone(text, at, length)))
                longest = length;
        }
        if (longest)
            g_string_append(out, MS_MASK);
        else
            g_string_append_c(out, *at);
        at += MAX(longest, 1);
    }
    return g_string_free(out, FALSE);
}

static void mask_member(const MsPasswords *passwords, MsJson *object, const char *name)
{
    g_autofree char *key = g_strdup(name);
    const char *text = ms_json_get_string(object, key);
    g_autofree char *masked = text ? ms_passwords_mask(passwords, text) : NULL;
    if (masked && !g_str_equal(masked, text))
        ms_json_set(object, key, ms_json_new_string(masked));
}

void ms_passwords_mask_record(const MsPasswords *passwords, MsJson *record)
{
    static const char *const texts[] = {"url", "redirect", "request_body", "text"};
    static const char *const headers[] = {"request_headers", "response_headers"};
    if (passwords->values->len == 0)
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        mask_member(passwords, record, texts[i]);
    if (!ms_json_get(record, "body_encoding"))
        mask_member(passwords, record, "body");
    for (gsize i = 0; i < G_N_ELEMENTS(headers); i++) {
        MsJson *all = ms_json_get(record, headers[i]);
        for (MsJson *header = ms_json_first(all), *next; header; header = next) {
            next = ms_json_next(header);
            mask_member(passwords, all, ms_json_key(header));
        }
    }
}
