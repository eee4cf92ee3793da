#include "base/error.h"
#include "command/page-params.h"
#include "command/session-params.h"
#include "page/evidence/arrival.h"
#include "page/evidence/mask.h"
#include "page/evidence/witness.h"
#include "page/input.h"
#include "page/navigate.h"
#include "page/script.h"
#include "page/wait.h"

/* Without --timeout, how long the control gets to appear, and then the proof. */
#define PATIENCE_SECONDS 10
#define CONTROLS                                                                                   \
    "a, button, summary, label, input[type=button], input[type=submit], input[type=reset], "       \
    "[onclick], [tabindex], [role=button], [role=link], [role=tab], [role^=menuitem], "            \
    "[role=option], [role=switch], [role=checkbox], [role=treeitem]"

typedef struct {
    MsCall *call;
    MsPage *page;
    MsDeadline deadline;
    const MsJson *control;
} Trial;

typedef gboolean (*Proof)(const Trial *trial, GError **error);

static MsDeadline patience(const Trial *trial)
{
    return ms_call_value(trial->call, "timeout") ? trial->deadline
                                                 : ms_deadline_in(PATIENCE_SECONDS);
}

/* Stricter than a click alone, which would take the one of several that is on top. */
static gboolean find_control(const Trial *trial, GError **error)
{
    const char *label = ms_call_string(trial->call, "control");
    if (!ms_page_aim(trial->page, trial->control, MS_CLICK_MOUSE, patience(trial), error)) {
        if (!ms_error_is(*error, "timeout"))
            return FALSE;
        g_clear_error(error);
        ms_error_set(error, MS_ERROR_TIMEOUT, "control_missing",
                     "no link or button has just the text \"%s\"", label);
        return ms_hint(error, "Give its whole text, in the same letter case");
    }
    g_autoptr(MsJson) count =
        ms_page_call(trial->page, trial->deadline, error, "count-shown", "[%p]", trial->control);
    if (ms_json_number(count, 0) > 1)
        return ms_fail(error, MS_ERROR_CHECK, "ambiguous", "\"%s\" matches %.0f elements", label,
                       ms_json_number(count, 0));
    return count != NULL;
}

static gboolean click(const Trial *trial, GError **error)
{
    gboolean acted = FALSE;
    return ms_page_click(trial->page, trial->control, MS_CLICK_MOUSE, trial->deadline, &acted,
                         error);
}

static gboolean prove_navigation(const Trial *trial, GError **error)
{
    MsCall *call = trial->call;
    g_autoptr(MsArrival) arrival = ms_arrival_new(
        trial->page, ms_call_string(call, "expect-url"), ms_call_string(call, "target"),
        ms_call_string(call, "target-text"), trial->deadline, error);
    if (!arrival || !click(trial, error))
        return FALSE;
    MsJson *measured = NULL;
    gboolean arrived = ms_arrival_await(arrival, patience(trial), &measured, error);
    if (ms_call_return(call, measured))
        ms_json_set(measured, "ok", ms_json_build("%i", arrived));
    ms_call_text(call);
    if (!arrived)
        return FALSE;

    const MsJson *target = ms_json_get(measured, "target");
    ms_call_say(call, "Arrived at %s", ms_json_get_string(measured, "url"));
    if (ms_json_get(target, "top"))
        ms_call_say(call, "The target is in view, %.0f px clear of %s",
                    MAX(ms_json_get_number(target, "clearance", 0), 0),
                    ms_json_get_number(target, "header_bottom", 0) > 0 ? "the header" : "the top");
    return TRUE;
}

static gboolean prove_toast(const Trial *trial, GError **error)
{
    MsCall *call = trial->call;
    const char *text = ms_call_string(call, "toast-text");
    g_autoptr(MsJson) evidence = ms_json_build("{'done':{'selector':'*','says':%s}}", text);
    g_autoptr(MsWitness) witness = ms_witness_new(trial->page, evidence, trial->deadline, error);
    g_autofree char *before = ms_mask_url(ms_page_url(trial->page));
    if (!witness || !click(trial, error))
        return FALSE;
    g_autoptr(MsJson) proof = ms_witness_await(witness, patience(trial), error);
    if (ms_error_is(*error, "timeout")) {
        ms_error_recast(error, MS_ERROR_CHECK, "toast_missing");
        g_prefix_error(error, "expected a new toast that says \"%s\", but ", text);
        return ms_hint(error, "The control was clicked once; see what that did before you retry");
    }
    if (!proof)
        return FALSE;

    /* A link to "#" is a button. */
    g_autofree char *after = ms_mask_url(ms_page_url(trial->page));
    g_autofree char *top = g_strconcat(before, "#", NULL);
    if (!g_str_equal(after, before) && !g_str_equal(after, top))
        return ms_fail(error, MS_ERROR_CHECK, "url_drift",
                       "the toast showed, but the page went from %s to %s", before, after);
    ms_call_say(call, "The page showed \"%s\"", ms_json_get_string(proof, "text"));
    return ms_call_return(call, ms_json_build("{'ok':true,'url':%s,'toast':%s}", after,
                                              ms_json_get_string(proof, "text")));
}

static gboolean run_trial(MsCall *call, Proof prove, GError **error)
{
    static const char *const texts[] = {"control",     "toast-text", "target",
                                        "target-text", "expect-url", NULL};
    g_autoptr(MsSession) session =
        ms_call_check_not_blank(call, texts, error) ? ms_call_open_page(call, error) : NULL;
    if (!session)
        return FALSE;
    g_autoptr(MsJson) control =
        ms_json_build("{'selector':%s,'label':%s}", CONTROLS, ms_call_string(call, "control"));
    Trial trial = {call, ms_session_page(session), ms_session_deadline(session), control};
    const char *awaited = ms_call_string(call, "wait");
    return ms_page_navigate(trial.page, ms_call_string(call, "url"), trial.deadline, error) &&
           (!awaited || ms_page_wait_for(trial.page, awaited, trial.deadline, error)) &&
           ms_page_wait_settled(trial.page, trial.deadline, error) && find_control(&trial, error) &&
           prove(&trial, error);
}

static gboolean navigation(MsCall *call, GError **error)
{
    return run_trial(call, prove_navigation, error);
}

static gboolean toast(MsCall *call, GError **error)
{
    return run_trial(call, prove_toast, error);
}

static const MsParam click_params[] = {
    {"url", MS_PARAM_URL, NULL, "The page to open", MS_PARAM_POSITIONAL | MS_PARAM_REQUIRED},
    {"control", MS_PARAM_TEXT, "TEXT", "The whole text of the one link or button to click",
     MS_PARAM_REQUIRED},
    {"wait", MS_PARAM_TEXT, "SELECTOR", "Wait for this before the click"},
    {0},
};

static const MsParam navigation_params[] = {
    {"expect-url", MS_PARAM_TEXT, "URL", "Where the click must lead; it may be relative",
     MS_PARAM_REQUIRED},
    {"target", MS_PARAM_TEXT, "SELECTOR",
     "What must then be in view, and clear of any header; else what the fragment names"},
    {"target-text", MS_PARAM_TEXT, "TEXT", "Text that the target must contain"},
    {0},
};

static const MsParam toast_params[] = {
    {"toast-text", MS_PARAM_TEXT, "TEXT", "Text that must newly show after the click",
     MS_PARAM_REQUIRED},
    {0},
};

static const MsCommand commands[] = {
    {
        .path = "postcondition navigation",
        .summary = "Click a control once, and prove where it led",
        .params = {click_params, navigation_params, ms_page_params, ms_session_params},
        .examples = MS_EXAMPLES("postcondition navigation localhost:3000 --control Pricing "
                                "--expect-url '/#pricing' --target-text Plans"),
        .effect = MS_EFFECT_CHANGES,
        .run = navigation,
    },
    {
        .path = "postcondition toast",
        .summary = "Click a control once, and prove that a new notice showed",
        .params = {click_params, toast_params, ms_page_params, ms_session_params},
        .examples = MS_EXAMPLES(
            "postcondition toast localhost:3000/settings --control Save --toast-text Saved"),
        .effect = MS_EFFECT_CHANGES,
        .run = toast,
    },
    {0},
};

const MsFamily ms_postcondition_family = {"Pages", 22, commands};
