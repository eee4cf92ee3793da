#include "page/evidence/observer.h"

#include "base/file.h"
#include "base/resource.h"
#include "page/page-private.h"

#define LARGEST_REQUEST_BODY MS_MIB
#define LARGEST_RESPONSE_BODY (32 * MS_MIB)
#define PASSWORD_BINDING "monosurfPassword"
#define NEED_RUNTIME (MS_OBSERVE_CONSOLE | MS_OBSERVE_PASSWORDS)

struct MsObserver {
    MsCdp *cdp;
    const char *session;
    MsObserved observed;
    MsCdpListener listener; /* NULL while the browser tells of the past */
    gpointer data;
    GHashTable *children; /* the sessions of frames and workers */
    double newest_message;
    double repeated_until;
};

static void watch_passwords(MsCdp *cdp, const char *session)
{
    g_autofree char *function = ms_resource_link_script("engine/page/js/watch-passwords.js");
    g_autofree char *source = g_strconcat(function, "('" PASSWORD_BINDING "')", NULL);
    ms_cdp_post(cdp, session, "Page.enable", "{}");
    ms_cdp_post(cdp, session, "Runtime.addBinding", "{'name':%s}", PASSWORD_BINDING);
    ms_cdp_post(cdp, session, "Page.addScriptToEvaluateOnNewDocument", "{'source':%s}", source);
}

/* Frames and workers begin paused, so that they can be set up in the same way. */
static void enable(const MsObserver *observer, const char *session)
{
    MsCdp *cdp = observer->cdp;
    int kept = observer->observed & MS_OBSERVE_BODIES ? LARGEST_RESPONSE_BODY : 0;
    if (observer->observed & MS_OBSERVE_NETWORK)
        ms_cdp_post(cdp, session, "Network.enable",
                    "{'maxTotalBufferSize':%d,'maxResourceBufferSize':%d,'maxPostDataSize':%d}",
                    4 * kept, kept, (int)LARGEST_REQUEST_BODY);
    if (observer->observed & NEED_RUNTIME)
        ms_cdp_post(cdp, session, "Runtime.enable", "{}");
    if (observer->observed & MS_OBSERVE_CONSOLE)
        ms_cdp_post(cdp, session, "Log.enable", "{}");
    if (observer->observed & MS_OBSERVE_PASSWORDS)
        watch_passwords(cdp, session);
    if (observer->observed & MS_OBSERVE_ISSUES)
        ms_cdp_post(cdp, session, "Audits.enable", "{}");
    ms_cdp_post(cdp, session, "Target.setAutoAttach",
                "{'autoAttach':true,'waitForDebuggerOnStart':true,'flatten':true}");
}

/* When script.c has the contexts announced again, the console's history follows them. */
static gboolean is_repeated(MsObserver *observer, const char *method, const MsJson *params)
{
    if (g_str_equal(method, "Runtime.executionContextCreated"))
        observer->repeated_until = observer->newest_message;
    if (!g_str_has_prefix(method, "Runtime.") || !ms_json_get(params, "timestamp"))
        return FALSE;
    double time = ms_json_get_number(params, "timestamp", 0);
    observer->newest_message = MAX(observer->newest_message, time);
    return time <= observer->repeated_until;
}

static void on_event(const char *session, const char *method, const MsJson *params, gpointer data)
{
    MsObserver *observer = data;
    gboolean own = g_strcmp0(session, observer->session) == 0;
    if (own ? is_repeated(observer, method, params)
            : !session || !g_hash_table_contains(observer->children, session))
        return;

    const char *child = ms_json_get_string(params, "sessionId");
    if (child && g_str_equal(method, "Target.attachedToTarget")) {
        g_hash_table_add(observer->children, g_strdup(child));
        enable(observer, child);
        ms_cdp_post(observer->cdp, child, "Runtime.runIfWaitingForDebugger", "{}");
    } else if (child && g_str_equal(method, "Target.detachedFromTarget")) {
        g_hash_table_remove(observer->children, child);
    } else if (observer->listener) {
        observer->listener(session, method, params, observer->data);
    }
}

MsObserver *ms_observer_new(MsPage *page, MsObserved observed, MsCdpListener listener,
                            gpointer data, MsDeadline deadline, GError **error)
{
    g_autoptr(MsObserver) observer = g_new0(MsObserver, 1);
    observer->cdp = page->cdp;
    observer->session = page->session;
    observer->observed = observed;
    observer->children = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    page->hears_console |= (observed & NEED_RUNTIME) != 0;
    if (observed & MS_OBSERVE_PASSWORDS)
        page->binding = PASSWORD_BINDING;

    ms_cdp_listen(page->cdp, on_event, observer);
    enable(observer, page->session);
    /* Its answer comes after all that the calls before it had to tell. */
    g_autoptr(MsJson) done =
        ms_cdp_call(page->cdp, page->session, deadline, error, "Runtime.getIsolateId", "{}");
    observer->listener = listener;
    observer->data = data;
    return done ? g_steal_pointer(&observer) : NULL;
}

void ms_observer_free(MsObserver *observer)
{
    ms_cdp_unlisten(observer->cdp, on_event, observer);
    g_hash_table_unref(observer->children);
    g_free(observer);
}
