#include "request.h"

#include "target.h"

#include "base/error.h"
#include "base/url.h"
#include "bridge/arming.h"
#include "cookie/cookie-json.h"

#define PROTOCOL_VERSION 1

static MsTarget *find_target(const MsJson *request, GError **error)
{
    const char *text = ms_json_get_string(request, "host");
    g_autofree char *host = ms_host_normalise(text);
    if (host)
        return ms_target_find(host, error);
    ms_error_set(error, MS_ERROR_USAGE, "bad_request", "\"host\" must be a host name");
    return NULL;
}

static MsJson *answer_status(const MsJson *request, GError **error)
{
    g_autoptr(MsTarget) target = find_target(request, error);
    return target ? ms_json_build("{'ok':true,'target':%p}", target->description) : NULL;
}

/* The person agreed to what the popup showed them, and to nothing that has been armed since. */
static gboolean check_shown(const MsTarget *target, const MsJson *shown, GError **error)
{
    static const char *const keys[] = {"bridge", "profile", "site", "origins"};
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (!ms_json_equal(ms_json_get(target->description, keys[i]),
                           ms_json_get(shown, keys[i]))) {
            ms_error_set(error, MS_ERROR_REFUSED, "target_changed",
                         "the bridge has changed since the popup opened");
            return ms_hint(error, "Open the popup again to see where a Sync would go");
        }
    }
    return TRUE;
}

static MsJson *answer_import(const MsJson *request, GError **error)
{
    g_autoptr(MsTarget) target = find_target(request, error);
    if (!target || !check_shown(target, ms_json_get(request, "target"), error))
        return NULL;
    g_autoptr(GPtrArray) cookies = ms_cookies_from_json(ms_json_get(request, "cookies"), error);
    g_autoptr(MsJson) stored =
        cookies ? ms_bridge_deliver(target->store, target->bridge, target->scope, cookies, error)
                : NULL;
    if (!stored)
        return NULL;
    return ms_json_build("{'ok':true,'stored':{'site':%s,'profile':%p,'cookies':%p}}",
                         target->scope->domain, ms_json_get(stored, "profile"),
                         ms_json_get(stored, "cookies"));
}

MsJson *ms_request_answer(const MsJson *request, GError **error)
{
    const char *type = ms_json_get_string(request, "type");
    if (!type) {
        ms_error_set(error, MS_ERROR_USAGE, "bad_request",
                     "a request is an object with a \"type\"");
    } else if (ms_json_get_number(request, "version", 0) != PROTOCOL_VERSION) {
        ms_error_set(error, MS_ERROR_USAGE, "wrong_version",
                     "the extension and MonoSurf " MS_VERSION " are from different releases");
        ms_error_set_hint(error, "Restart the browser after `monosurf bridge install`");
    } else if (g_str_equal(type, "status")) {
        return answer_status(request, error);
    } else if (g_str_equal(type, "import")) {
        return answer_import(request, error);
    } else {
        ms_error_set(error, MS_ERROR_USAGE, "unknown_type",
                     "this host answers only \"status\" and \"import\"");
    }
    return NULL;
}
