#include "base/error.h"
#include "cookie/envelope.h"

static const MsKey key = {{1}};

/* Written by the first release. Every later one must open it. */
static const char format_1[] =
    "TVNTTkFQAa+8HAU8LyeOzRWW81k5V0cqBYRIv6lkSr45Vl6tlMjZPAzcF2omAd8solMWMWHZwKv2fAoL"
    "qNJY2at9bCxSk3us01+QGHRqYYly9w6iOZwIhlTwJFWnbWQZVtHRZ/ICTaSVaYtUTLCqEAzDQP0Odk03"
    "YomTdxXS3kKQ25XDPcdkbO3ILf0nj3xsB4lktJmekWPBYCqi2hCPpctyiGd+V3YAXKA6t560ERI8tQ0=";

static GBytes *seal_sample(void)
{
    g_autoptr(GPtrArray) cookies = ms_cookies_new();
    g_ptr_array_add(cookies, ms_cookie_new("sid", "SECRET", "a.test", "/"));
    return ms_envelope_seal(&key, "work", "a.test", cookies);
}

static void assert_opens(GBytes *envelope)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) cookies = ms_envelope_open(&key, "work", "a.test", envelope, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(((MsCookie *)cookies->pdata[0])->value, ==, "SECRET");
}

static void assert_refused(const MsKey *with, const char *profile, const char *domain,
                           GBytes *envelope, const char *reason)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(ms_envelope_open(with, profile, domain, envelope, &error));
    g_assert_cmpstr(ms_error_get_reason(error), ==, reason);
}

static void test_opens_and_never_repeats(void)
{
    g_autoptr(GBytes) first = seal_sample();
    g_autoptr(GBytes) second = seal_sample();
    assert_opens(first);
    g_assert_false(g_bytes_equal(first, second));
}

static void test_format_1_still_opens(void)
{
    gsize size = 0;
    guchar *bytes = g_base64_decode(format_1, &size);
    g_autoptr(GBytes) envelope = g_bytes_new_take(bytes, size);
    assert_opens(envelope);
}

static void test_is_bound_to_its_key_profile_and_domain(void)
{
    g_autoptr(GBytes) envelope = seal_sample();
    g_autoptr(MsKey) other = ms_key_new();
    assert_refused(other, "work", "a.test", envelope, "wrong_key");
    assert_refused(&key, "home", "a.test", envelope, "swapped_snapshot");
    assert_refused(&key, "work", "b.test", envelope, "swapped_snapshot");
    assert_refused(&key, "worka", ".test", envelope, "swapped_snapshot");
}

static void test_every_flip_and_cut_is_damage(void)
{
    g_autoptr(GBytes) envelope = seal_sample();
    gsize size = 0;
    const guint8 *original = g_bytes_get_data(envelope, &size);
    for (gsize at = 0; at < size; at++) {
        const char *reason = at < strlen("MSSNAP") ? "not_a_snapshot" : "damaged_snapshot";
        guint8 *bytes = g_memdup2(original, size);
        bytes[at] ^= 1 << g_test_rand_int_range(0, 8);
        g_autoptr(GBytes) flipped = g_bytes_new_take(bytes, size);
        g_autoptr(GBytes) cut = g_bytes_new(original, at);
        assert_refused(&key, "work", "a.test", flipped, reason);
        assert_refused(&key, "work", "a.test", cut, reason);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/envelope/opens", test_opens_and_never_repeats);
    g_test_add_func("/envelope/format-1", test_format_1_still_opens);
    g_test_add_func("/envelope/binding", test_is_bound_to_its_key_profile_and_domain);
    g_test_add_func("/envelope/damage", test_every_flip_and_cut_is_damage);
    return g_test_run();
}
