/* What a browser sends, a message a line, to a page whose requests are being recorded. */
#include "fuzz.h"

#include "base/error.h"
#include "base/json-private.h"
#include "page/evidence/exchange.h"
#include "page/evidence/har.h"
#include "page/evidence/health.h"
#include "page/page.h"

typedef struct {
    MsExchanges *exchanges;
    MsHar *har;
    MsJson *health;
} Recording;

static void on_exchange(MsJson *record, G_GNUC_UNUSED const char *id, gpointer data)
{
    Recording *recording = data;
    ms_har_add(recording->har, record);
    ms_health_add_request(recording->health, record);
    ms_json_free(record);
}

static void on_event(G_GNUC_UNUSED const char *session, const char *method, const MsJson *params,
                     gpointer data)
{
    Recording *recording = data;
    ms_exchanges_feed(recording->exchanges, method, params);
    ms_health_add_event(recording->health, method, params);
}

/* No input here is long enough to be packed unasked. */
static void check_packing(const char *text, gsize length)
{
    g_autoptr(MsJson) packed = ms_json_parse_packed(text, length, 0);
    g_autoptr(GError) error = NULL;
    g_autoptr(MsJson) tree =
        packed ? ms_json_parse_tree(text, length, MS_JSON_LENIENT, &error) : NULL;
    g_autofree char *written = ms_json_print(packed, MS_JSON_PRETTY);
    g_autofree char *expected = ms_json_print(tree, MS_JSON_PRETTY);
    g_assert_true(ms_error_is(error, "too_deep") || g_str_equal(written, expected));
}

void ms_fuzz(const char *text, gsize length)
{
    check_packing(text, length);
    static const MsHost host;
    g_autoptr(MsStream) browser = NULL;
    g_autoptr(MsCdp) cdp = ms_cdp_new(ms_fuzz_stream(text, length, &browser), NULL);
    g_autoptr(MsPage) page = ms_page_new(cdp, "T", "S", "about:blank", &host);
    Recording recording = {NULL, ms_har_new(), ms_health_new()};
    g_autoptr(MsExchanges) exchanges = ms_exchanges_new(on_exchange, &recording);
    recording.exchanges = exchanges;
    ms_cdp_listen(cdp, on_event, &recording);

    g_autoptr(GError) error = NULL;
    if (ms_cdp_pump(cdp, "S", MS_NO_DEADLINE, &error))
        ms_page_check(page, &error);
    ms_exchanges_flush(exchanges);
    g_free(ms_health_describe(recording.health));
    g_autoptr(GString) archive = ms_har_print(recording.har);
    g_autoptr(MsJson) parsed = ms_json_parse(archive->str, -1, MS_JSON_LENIENT, NULL);
    g_assert_nonnull(parsed);
    ms_har_free(recording.har);
    ms_json_free(recording.health);
}
