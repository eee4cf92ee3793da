#include "site/write.h"

#include "base/error.h"
#include "page/evidence/witness.h"
#include "page/input.h"
#include "plugin/fill.h"
#include "site/actions.h"
#include "site/await.h"

static guint sender_index(const MsPluginCommand *command)
{
    return (guint)(ms_plugin_command_sender(command) -
                   &g_array_index(command->actions, MsAction, 0));
}

static MsJson *fail_unknown(GError **error)
{
    g_prefix_error(error, "the write may or may not have happened: ");
    ms_error_recast(error, MS_ERROR_UNPROVEN, "unproven");
    ms_error_set_hint(error, "Look at the site before you try again");
    return NULL;
}

static MsJson *fail_unsent(GError **error)
{
    g_prefix_error(error, "nothing was sent: ");
    return NULL;
}

gboolean ms_visit_rehearse(MsVisit *visit, GError **error)
{
    guint sender = sender_index(visit->command);
    gboolean acted = FALSE;
    return ms_visit_open(visit, visit->url, error) && ms_visit_await_ready(visit, error) &&
           ms_actions_run(visit, 0, sender, &acted, error) &&
           ms_actions_aim(visit, sender, error) &&
           ms_page_check_typed(visit->page, visit->deadline, error);
}

/* With no step marked as the one that sends, any click or script may be it. */
static MsJson *write_blindly(MsVisit *visit, GError **error)
{
    const MsPluginCommand *command = visit->command;
    gboolean marked = ms_plugin_command_sender(command) != NULL;
    gboolean acted = FALSE;
    if (marked ? !ms_visit_rehearse(visit, error)
               : !ms_visit_open(visit, visit->url, error) || !ms_visit_await_ready(visit, error))
        return fail_unsent(error);
    if (!ms_actions_run(visit, marked ? sender_index(command) : 0, command->actions->len, &acted,
                        error))
        return acted ? fail_unknown(error) : fail_unsent(error);

    g_autoptr(MsJson) items = ms_visit_extract(visit, NULL, error);
    ms_visit_await_answers(visit);
    if (!items)
        return fail_unknown(error);
    ms_error_set(error, MS_ERROR_UNPROVEN, "unproven",
                 "the actions ran, but the command declares no evidence that the write happened");
    ms_error_set_hint(error, "Look at the site before you try again. To prove a write, give the "
                             "last click \"sends\": true and the command \"evidence\": {\"done\": "
                             "SELECTOR}; `monosurf sites help` has more");
    return NULL;
}

/* The write is done, so nothing that fails from here on may say otherwise. */
static MsJson *report_done(const MsVisit *visit, const MsJson *proof)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(MsJson) items = ms_visit_extract(visit, NULL, &failure);
    if (failure)
        ms_host_note(visit->host, "the write is done, but %s", failure->message);
    return ms_json_first(items)
               ? g_steal_pointer(&items)
               : ms_json_build("[{'status':'done','url':%p}]", ms_json_get(proof, "url"));
}

MsJson *ms_visit_write(MsVisit *visit, GError **error)
{
    const MsPluginCommand *command = visit->command;
    if (!command->evidence)
        return write_blindly(visit, error);

    g_autoptr(MsJson) evidence = ms_locator_fill(command, command->evidence, visit->args);
    g_autoptr(MsWitness) witness =
        ms_visit_rehearse(visit, error)
            ? ms_witness_new(visit->page, evidence, visit->deadline, error)
            : NULL;
    if (!witness)
        return fail_unsent(error);
    gboolean sent = FALSE;
    if (!ms_actions_run(visit, sender_index(command), command->actions->len, &sent, error)) {
        if (!sent)
            return fail_unsent(error);
        /* Whatever became of the steps, it is the evidence that decides. */
        ms_host_note(visit->host, "%s", (*error)->message);
        g_clear_error(error);
    }

    MsDeadline end = ms_deadline_within(visit->deadline, command->wait_timeout);
    g_autoptr(MsJson) proof = ms_witness_await(witness, end, error);
    if (proof)
        return report_done(visit, proof);
    if (!ms_error_is(*error, "refused"))
        return fail_unknown(error);
    g_prefix_error(error, "the write was not done: ");
    ms_error_set_hint(error, "Change what the site objects to, and try again");
    return NULL;
}
