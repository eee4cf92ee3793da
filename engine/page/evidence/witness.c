#include "page/evidence/witness.h"

#include "base/error.h"
#include "keeper/protocol.h"
#include "page/page-private.h"
#include "page/script.h"
#include "page/survey.h"
#include "page/traffic.h"
#include "page/wait.h"

#define BINDING "monosurfWitness"
#define GLANCE_SECONDS 0.1
/* How long a page gets to react to the site's answer: to undo a removal, or to give a reason. */
#define UNDO_SECONDS 0.3
#define REASON_SECONDS 2.0

struct MsWitness {
    MsPage *page;
    const MsJson *evidence;
    MsTraffic *traffic;
    char *start_url;
    MsJson *baseline;
    guint watched; /* the generation of the document that is watched */

    MsJson *proof;
    MsJson *refusal;
    gboolean gone;
};

static void keep_first(MsJson **kept, MsJson *finding, const char *name)
{
    if (!*kept)
        *kept = ms_json_take(finding, name);
}

static void on_event(const char *session, const char *method, const MsJson *params, gpointer data)
{
    MsWitness *witness = data;
    const char *payload = ms_json_get_string(params, "payload");
    if (!g_str_equal(method, "Runtime.bindingCalled") || !payload ||
        g_strcmp0(session, witness->page->session) != 0 ||
        g_strcmp0(ms_json_get_string(params, "name"), BINDING) != 0)
        return;
    g_autoptr(MsJson) finding = ms_json_parse(payload, -1, MS_JSON_LENIENT, NULL);
    keep_first(&witness->proof, finding, "proof");
    keep_first(&witness->refusal, finding, "refusal");
    witness->gone = ms_json_get_boolean(finding, "gone");
}

/* The binding exists only in the isolated world, so the page cannot forge a finding. */
static gboolean watch_document(MsWitness *witness, MsDeadline deadline, GError **error)
{
    MsPage *page = witness->page;
    do {
        if (!ms_page_wait_for(page, ":root", deadline, error) || !ms_page_check_status(page, error))
            return FALSE;
        witness->watched = page->generation;
        witness->gone = FALSE;
        ms_cdp_post(page->cdp, page->session, "Runtime.addBinding",
                    "{'name':%s,'executionContextName':%s}", BINDING, MS_PAGE_WORLD);
        g_autoptr(MsJson) baseline = ms_page_call(page, deadline, error, "witness", "[%p,%p,%s]",
                                                  witness->evidence, witness->baseline, BINDING);
        if (!witness->baseline)
            witness->baseline = g_steal_pointer(&baseline);
    } while (*error && ms_page_may_retry(error, MS_SCRIPT_READS));
    return !*error;
}

MsWitness *ms_witness_new(MsPage *page, const MsJson *evidence, MsDeadline deadline, GError **error)
{
    g_autoptr(MsWitness) witness = g_new0(MsWitness, 1);
    witness->page = page;
    witness->evidence = evidence;
    witness->traffic = ms_traffic_new(page);
    ms_cdp_listen(page->cdp, on_event, witness);
    if (!watch_document(witness, deadline, error))
        return NULL;
    witness->start_url = g_strdup(page->url);
    return g_steal_pointer(&witness);
}

void ms_witness_free(MsWitness *witness)
{
    MsPage *page = witness->page;
    ms_cdp_post(page->cdp, page->session, "Runtime.removeBinding", "{'name':%s}", BINDING);
    ms_cdp_unlisten(page->cdp, on_event, witness);
    ms_traffic_free(witness->traffic);
    g_free(witness->start_url);
    ms_json_free(witness->baseline);
    ms_json_free(witness->proof);
    ms_json_free(witness->refusal);
    g_free(witness);
}

static gboolean has_arrived(const MsWitness *witness)
{
    const MsPage *page = witness->page;
    const char *part = ms_json_get_string(witness->evidence, "url");
    return part && witness->watched == page->generation && strstr(page->url, part) &&
           !g_str_equal(page->url, witness->start_url);
}

/* Pages show success before the site has answered, so a sign counts only if the requests do not
 * belie it. That something has left the page is the weakest sign, and needs their support. */
static MsJson *find_proof(const MsWitness *witness)
{
    MsWrites writes = ms_traffic_writes(witness->traffic);
    gboolean credible = writes.accepted > 0 || writes.pending + writes.failed == 0;
    const char *url = ms_json_get_string(witness->proof, "url");
    if (credible && (witness->proof || has_arrived(witness)))
        return ms_json_build("{'url':%s,'text':%s}",
                             !url && has_arrived(witness) ? witness->page->url : url,
                             ms_json_get_string(witness->proof, "text"));
    gboolean supported = writes.accepted > 0 && writes.pending + writes.failed == 0 &&
                         writes.last_answer <= ms_deadline_in(-UNDO_SECONDS);
    return witness->gone && supported ? ms_json_build("{'url':null}") : NULL;
}

static gboolean is_hopeless(const MsWitness *witness)
{
    MsWrites writes = ms_traffic_writes(witness->traffic);
    return writes.failed > 0 && writes.accepted + writes.pending == 0 &&
           writes.last_answer <= ms_deadline_in(-REASON_SECONDS);
}

static void fail_without_proof(const MsWitness *witness, GError **error)
{
    MsWrites writes = ms_traffic_writes(witness->traffic);
    g_autofree char *answer =
        writes.failed_status ? g_strdup_printf("; the site answered HTTP %d", writes.failed_status)
        : writes.failed      ? g_strdup("; a request to the site failed")
                             : g_strdup(writes.pending ? "; the site has not answered" : "");
    ms_error_set(error, MS_ERROR_TIMEOUT, "timeout", "the page showed no proof%s", answer);
}

MsJson *ms_witness_await(MsWitness *witness, MsDeadline deadline, GError **error)
{
    MsPage *page = witness->page;
    while (!witness->refusal) {
        MsJson *proof = find_proof(witness);
        if (proof)
            return proof;
        if (ms_deadline_passed(deadline) || is_hopeless(witness)) {
            fail_without_proof(witness, error);
            return NULL;
        }
        if (witness->watched != page->generation)
            watch_document(witness, deadline, error);
        else
            ms_cdp_pump(page->cdp, page->session, ms_deadline_within(deadline, GLANCE_SECONDS),
                        error);
        if (*error && !ms_error_is(*error, "timeout"))
            return NULL;
        g_clear_error(error);
    }
    ms_error_set(error, MS_ERROR_CHECK, "refused", "the site says \"%.300s\"",
                 ms_json_string(witness->refusal));
    return NULL;
}
