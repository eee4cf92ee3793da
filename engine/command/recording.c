#include "command/recording.h"

#include "base/error.h"
#include "base/file.h"
#include "base/lines.h"
#include "command/report.h"
#include "page/evidence/exchange.h"
#include "page/evidence/har.h"
#include "page/evidence/health.h"
#include "page/evidence/mask.h"
#include "page/evidence/message.h"
#include "page/evidence/observer.h"
#include "page/evidence/passwords.h"

/* A page that has loaded is watched until no request has been open for this long, */
#define QUIET_SECONDS 0.3
/* but no longer than this, since some poll for ever. */
#define SETTLE_SECONDS 3
#define ERRORS_QUOTED 10

typedef struct {
    MsJson *record;
    int call; /* of Network.getResponseBody */
} AwaitedBody;

struct MsRecording {
    const MsCall *call;
    MsObserved observed;
    MsPage *page;
    MsObserver *observer;

    MsExchanges *exchanges;
    MsPasswords *passwords;
    const char *session; /* of the event that is being fed */
    MsDeadline quiet_at;
    GQueue awaited_bodies;
    MsLines *log;
    GError *log_failure;
    MsHar *har;
    MsJson *health;

    guint errors;
    GString *quoted_errors;
};

const MsParam ms_recording_params[] = {
    {"expect-no-errors", MS_PARAM_FLAG, NULL,
     "Fail on an uncaught error, a console error or a request that fails"},
    {"console", MS_PARAM_FLAG, NULL, "Report the page's console messages and uncaught errors"},
    {"network-health", MS_PARAM_FLAG, NULL, "Report failed, slow and mixed-content requests"},
    {"network-log", MS_PARAM_FILE, "FILE", "Log each request as a line of JSON"},
    {"har", MS_PARAM_FILE, "FILE", "Save the requests as an HTTP Archive"},
    {"response-body", MS_PARAM_TEXT, "PATTERN",
     "Log the bodies sent to and from URLs that contain this; * is any text", MS_PARAM_REPEATED},
    {0},
};

static void keep_request(MsRecording *recording, MsJson *owned)
{
    g_autoptr(MsJson) record = owned;
    ms_passwords_mask_record(recording->passwords, record);
    if (recording->log && !recording->log_failure) {
        g_autoptr(GString) line = g_string_new(NULL);
        ms_json_write_format(line, "%p\n", record);
        ms_lines_write(recording->log, line, &recording->log_failure);
    }
    if (recording->har)
        ms_har_add(recording->har, record);
    if (recording->health)
        ms_health_add_request(recording->health, record);
}

static gboolean wants_bodies(const MsRecording *recording, const MsJson *record)
{
    ms_json_foreach(part, ms_call_value(recording->call, "response-body")) {
        g_autofree char *pattern = g_strconcat("*", ms_json_string(part), "*", NULL);
        if (g_pattern_match_simple(pattern, ms_json_get_string(record, "url")))
            return TRUE;
    }
    return FALSE;
}

static void on_request(MsJson *record, const char *id, gpointer data)
{
    MsRecording *recording = data;
    recording->quiet_at = ms_deadline_in(QUIET_SECONDS);
    gboolean wanted = wants_bodies(recording, record);
    /* A form can give its password any name. */
    if (!wanted && ms_json_get(record, "request_body"))
        ms_json_set(record, "request_body", ms_json_new_string(MS_MASK));
    if (!wanted || ms_json_get(record, "redirect") || ms_json_get(record, "error") ||
        ms_json_get(record, "unfinished")) {
        keep_request(recording, record);
        return;
    }
    /* Asked for at once, because the browser forgets it when the page moves on. */
    AwaitedBody body = {record, ms_cdp_send(ms_page_cdp(recording->page), recording->session,
                                            "Network.getResponseBody", "{'requestId':%s}", id)};
    g_queue_push_tail(&recording->awaited_bodies, g_memdup2(&body, sizeof body));
}

/* The document's own status has been judged already, and --allow-status may have accepted it. */
static gboolean is_error(const MsRecording *recording, const MsJson *message)
{
    g_autofree char *page = ms_mask_url(ms_page_url(recording->page));
    return g_str_equal(ms_json_get_string(message, "level"), "error") &&
           !(g_strcmp0(ms_json_get_string(message, "source"), "network") == 0 &&
             g_strcmp0(ms_json_get_string(message, "url"), page) == 0);
}

static void on_event(const char *session, const char *method, const MsJson *params, gpointer data)
{
    MsRecording *recording = data;
    recording->session = session;
    ms_passwords_feed(recording->passwords, method, params);
    ms_exchanges_feed(recording->exchanges, method, params);
    if (recording->health)
        ms_health_add_event(recording->health, method, params);

    g_autoptr(MsJson) message = ms_message_from_event(method, params);
    if (!message)
        return;
    gboolean counts = is_error(recording, message);
    ms_passwords_mask_record(recording->passwords, message);
    g_autofree char *text = ms_message_describe(message);
    if (ms_call_flag(recording->call, "console"))
        ms_call_report(recording->call, "console", message, text);
    if (counts && ++recording->errors <= ERRORS_QUOTED)
        g_string_append_printf(recording->quoted_errors, "\n  %s", text + strlen("error: "));
}

MsRecording *ms_recording_new(const MsCall *call, GError **error)
{
    g_autoptr(MsRecording) recording = g_new0(MsRecording, 1);
    recording->call = call;
    recording->exchanges = ms_exchanges_new(on_request, recording);
    recording->passwords = ms_passwords_new();
    recording->quoted_errors = g_string_new(NULL);
    recording->har = ms_call_value(call, "har") ? ms_har_new() : NULL;
    recording->health = ms_call_flag(call, "network-health") ? ms_health_new() : NULL;

    const char *log = ms_call_string(call, "network-log");
    gboolean bodies = ms_call_value(call, "response-body") != NULL;
    gboolean console = ms_call_flag(call, "console") || ms_call_flag(call, "expect-no-errors");
    recording->observed = (console ? MS_OBSERVE_CONSOLE : 0) | (bodies ? MS_OBSERVE_BODIES : 0) |
                          (recording->health ? MS_OBSERVE_ISSUES : 0);
    if (recording->observed || log || recording->har)
        recording->observed |= MS_OBSERVE_NETWORK | MS_OBSERVE_PASSWORDS;

    if (!bodies || log || recording->har)
        return g_steal_pointer(&recording);
    ms_error_set(error, MS_ERROR_USAGE, "usage", "--response-body needs --network-log or --har");
    return NULL;
}

static void awaited_body_free(AwaitedBody *body)
{
    ms_json_free(body->record);
    g_free(body);
}

void ms_recording_free(MsRecording *recording)
{
    g_clear_pointer(&recording->observer, ms_observer_free);
    g_clear_pointer(&recording->log, ms_lines_close);
    g_clear_pointer(&recording->har, ms_har_free);
    g_queue_clear_full(&recording->awaited_bodies, (GDestroyNotify)awaited_body_free);
    ms_exchanges_free(recording->exchanges);
    ms_passwords_free(recording->passwords);
    ms_json_free(recording->health);
    g_clear_error(&recording->log_failure);
    g_string_free(recording->quoted_errors, TRUE);
    g_free(recording);
}

gboolean ms_recording_is_wanted(const MsRecording *recording)
{
    return recording->observed != 0;
}

gboolean ms_recording_start(MsRecording *recording, MsPage *page, MsDeadline deadline,
                            GError **error)
{
    recording->page = page;
    const char *log = ms_call_string(recording->call, "network-log");
    if (log)
        ms_file_create_private(log);
    if (log && !(recording->log = ms_lines_open(log, MS_LINES_REPLACE, error)))
        return FALSE;
    return !recording->observed ||
           (recording->observer =
                ms_observer_new(page, recording->observed, on_event, recording, deadline, error));
}

gboolean ms_recording_catch_up(MsRecording *recording, MsDeadline deadline, GError **error)
{
    for (AwaitedBody *body; (body = g_queue_pop_head(&recording->awaited_bodies)); g_free(body)) {
        g_autoptr(GError) cause = NULL;
        g_autoptr(MsJson) reply =
            ms_cdp_await(ms_page_cdp(recording->page), body->call, deadline, &cause);
        if (ms_json_get(reply, "body"))
            ms_json_set(body->record, "body", ms_json_take(reply, "body"));
        if (ms_json_get_boolean(reply, "base64Encoded"))
            ms_json_set(body->record, "body_encoding", ms_json_new_string("base64"));
        if (cause) {
            g_autofree char *url =
                ms_passwords_mask(recording->passwords, ms_json_get_string(body->record, "url"));
            ms_host_note(recording->call->host, "no body for %s: %s", url, cause->message);
        }
        keep_request(recording, body->record);
    }
    if (recording->log_failure)
        g_propagate_error(error, g_error_copy(recording->log_failure));
    return !recording->log_failure;
}

gboolean ms_recording_settle(MsRecording *recording, MsDeadline deadline, GError **error)
{
    if (!recording->observed)
        return TRUE;
    MsPage *page = recording->page;
    MsDeadline limit = ms_deadline_within(deadline, SETTLE_SECONDS);
    recording->quiet_at = ms_deadline_in(QUIET_SECONDS);
    g_autoptr(GError) cause = NULL;
    while (ms_cdp_pump(
        ms_page_cdp(page), ms_page_session(page),
        ms_exchanges_count_open(recording->exchanges) ? limit : MIN(limit, recording->quiet_at),
        &cause))
        continue;
    if (!ms_page_check(page, error))
        return FALSE;
    if (!ms_error_is(cause, "timeout")) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    if (!recording->errors || !ms_call_flag(recording->call, "expect-no-errors"))
        return TRUE;
    ms_error_set(error, MS_ERROR_CHECK, "page_errors", "expected no errors, but the page had %u:%s",
                 recording->errors, recording->quoted_errors->str);
    return ms_hint(error, "See all that it reported with --console --network-health");
}

gboolean ms_recording_finish(MsRecording *recording, MsDeadline deadline, GError **error)
{
    if (!recording->observer)
        return TRUE;
    g_clear_pointer(&recording->observer, ms_observer_free);
    ms_exchanges_flush(recording->exchanges);
    gboolean logged = ms_recording_catch_up(recording, deadline, error);
    if (recording->health) {
        ms_json_foreach(finding, ms_json_get(recording->health, "mixed"))
            ms_passwords_mask_record(recording->passwords, finding);
        g_autofree char *text = ms_health_describe(recording->health);
        ms_call_report(recording->call, "network_health", recording->health, text);
    }
    g_autoptr(GString) har = recording->har ? ms_har_print(recording->har) : NULL;
    return (!har || ms_file_export_private(ms_call_string(recording->call, "har"), har->str,
                                           har->len, logged ? error : NULL)) &&
           logged;
}
