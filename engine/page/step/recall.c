#include "page/step/recall.h"

#include "page/evidence/exchange.h"
#include "page/evidence/message.h"

typedef struct {
    const MsStep *step;
    MsJson *found;
    GHashTable *closed_contexts; /* of the frames that the warden keeps from the agent */
    MsExchanges *exchanges;
} Recall;

static gpointer context_key(const MsJson *holder, const char *name)
{
    return GINT_TO_POINTER((int)ms_json_get_number(holder, name, 0));
}

static void on_console(const char *session, const char *method, const MsJson *params, gpointer data)
{
    Recall *recall = data;
    if (g_strcmp0(session, ms_page_session(recall->step->page)) != 0)
        return;
    const MsJson *context = ms_json_get(params, "context");
    const char *origin = ms_json_get_string(context, "origin");
    if (origin && !ms_step_may_read(recall->step, origin))
        g_hash_table_add(recall->closed_contexts, context_key(context, "id"));

    const MsJson *thrown = ms_json_get(params, "exceptionDetails");
    MsJson *message =
        g_hash_table_contains(recall->closed_contexts,
                              context_key(thrown ? thrown : params, "executionContextId"))
            ? NULL
            : ms_message_from_event(method, params);
    if (!message)
        return;
    ms_passwords_mask_record(recall->step->passwords, message);
    ms_json_append(recall->found, message);
}

/* The browser keeps the latest messages, and repeats them to whoever begins to listen. */
MsJson *ms_step_recall_console(MsStep *step, GError **error)
{
    g_autoptr(MsJson) messages = ms_json_new_array();
    g_autoptr(GHashTable) closed = g_hash_table_new(NULL, NULL);
    Recall recall = {step, messages, closed};
    if (!ms_page_check(step->page, error))
        return NULL;
    static const char *const calls[] = {"Runtime.enable", "Runtime.disable", "Log.enable"};
    for (gsize i = 0; i < G_N_ELEMENTS(calls); i++)
        ms_cdp_post(step->cdp, ms_page_session(step->page), calls[i], "{}");
    ms_cdp_listen(step->cdp, on_console, &recall);
    gboolean heard = ms_step_call(step, error, "Log.disable", "{}");
    ms_cdp_unlisten(step->cdp, on_console, &recall);
    return heard && ms_page_check(step->page, error) ? g_steal_pointer(&messages) : NULL;
}

static void on_exchange(MsJson *record, G_GNUC_UNUSED const char *id, gpointer data)
{
    static const char *const kept[] = {"method", "status", "type", "url", "size", "error"};
    const Recall *recall = data;
    g_autoptr(MsJson) whole = record;
    MsJson *brief = ms_json_new_object();
    for (gsize i = 0; i < G_N_ELEMENTS(kept); i++)
        if (ms_json_get(whole, kept[i]))
            ms_json_set(brief, kept[i], ms_json_take(whole, kept[i]));
    ms_passwords_mask_record(recall->step->passwords, brief);
    ms_json_append(recall->found, brief);
}

static void on_network(G_GNUC_UNUSED const char *session, const char *method, const MsJson *params,
                       gpointer data)
{
    Recall *recall = data;
    const MsJson *event = ms_json_get(params, "event");
    const MsJson *details = ms_json_get(event, "params");
    const char *document = ms_json_get_string(details, "documentURL");
    if (g_str_equal(method, "Keeper.recalled") &&
        (!document || ms_step_may_read(recall->step, document)))
        ms_exchanges_feed(recall->exchanges, ms_json_get_string(event, "method"), details);
}

MsJson *ms_step_recall_network(MsStep *step, GError **error)
{
    g_autoptr(MsJson) requests = ms_json_new_array();
    Recall recall = {step, requests};
    g_autoptr(MsExchanges) exchanges = recall.exchanges = ms_exchanges_new(on_exchange, &recall);
    if (step->warden.check && !ms_page_check(step->page, error))
        return NULL;
    ms_cdp_listen(step->cdp, on_network, &recall);
    gboolean heard = ms_step_succeeded(
        ms_cdp_call(step->cdp, NULL, step->deadline, error, "Keeper.recall", "{}"));
    ms_cdp_unlisten(step->cdp, on_network, &recall);
    ms_exchanges_flush(exchanges);
    return heard ? g_steal_pointer(&requests) : NULL;
}
