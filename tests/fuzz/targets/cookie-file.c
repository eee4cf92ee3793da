#include "fuzz.h"

#include "cookie/cookie-file.h"
#include "cookie/cookie-json.h"
#include "cookie/envelope.h"
#include "cookie/scope.h"

static gboolean are_valid(const GPtrArray *cookies)
{
    for (guint i = 0; i < cookies->len; i++)
        if (!ms_cookie_check(cookies->pdata[i], NULL))
            return FALSE;
    return TRUE;
}

void ms_fuzz(const char *text, gsize length)
{
    static const MsKey key;
    static MsScope *scope;
    if (!scope)
        scope = ms_scope_new("a.test", NULL, NULL, NULL);
    g_autoptr(GBytes) noise = g_bytes_new_static(text, length);
    g_assert_null(ms_envelope_open(&key, "work", "a.test", noise, NULL));

    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) cookies = ms_cookie_file_parse(text, length, &error);
    g_assert_true(!cookies != !error);
    if (!cookies)
        return;
    ms_scope_select(scope, cookies, NULL);
    for (guint i = 0; i < cookies->len; i++)
        g_assert_true(ms_host_is_within(((MsCookie *)cookies->pdata[i])->host, "a.test"));
    if (!are_valid(cookies))
        return;

    /* What is accepted comes out of a snapshot whole. */
    g_autoptr(GBytes) sealed = ms_envelope_seal(&key, "work", "a.test", cookies);
    g_autoptr(GPtrArray) opened = ms_envelope_open(&key, "work", "a.test", sealed, &error);
    g_assert_no_error(error);
    g_autoptr(MsSecretJson) before = ms_cookies_to_json(cookies);
    g_autoptr(MsSecretJson) after = ms_cookies_to_json(opened);
    g_assert_true(ms_json_equal(before, after));
}
