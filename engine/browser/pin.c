#include "browser/pin.h"

#include "base/error.h"
#include "base/text.h"
#include "os/browser-places.h"
#include "os/keyring.h"

#define KEYRING_STORE "gnome-libsecret"
#define BASIC_STORE "basic"

static gboolean refuse_change(const MsProfile *profile, const char *what, const char *pinned,
                              const char *now, GError **error)
{
    ms_error_set(error, MS_ERROR_REFUSED, "browser_changed",
                 "the profile \"%s\" is pinned to the %s %s, but would now get %s, which may not "
                 "be able to read its logins",
                 profile->name, what, pinned ? pinned : "(none)", now ? now : "(none)");
    return ms_hint(error,
                   "To accept that, and probably sign in again: monosurf start --profile '%s' "
                   "--allow-binary-change",
                   profile->name);
}

/* An update can move a browser, so one that is gone is looked for by its kind. */
static MsBrowser *choose_own(const MsProfile *profile, MsBrowserPurpose purpose, GError **error)
{
    const char *remembered[] = {profile->browser_path, profile->browser_kind};
    for (gsize i = 0; i < G_N_ELEMENTS(remembered); i++) {
        g_autoptr(MsBrowser) found =
            remembered[i] ? ms_browser_choose(remembered[i], MS_BROWSER_FOR_PROFILE, NULL) : NULL;
        if (found)
            return ms_browser_choose(found->path, purpose, error);
    }
    return ms_browser_choose(NULL, purpose, error);
}

MsBrowser *ms_pin_choose_browser(const MsProfile *profile, const char *choice, gboolean headed,
                                 gboolean allow_change, GError **error)
{
    MsBrowserPurpose purpose = headed ? MS_BROWSER_FOR_WINDOW : MS_BROWSER_FOR_PROFILE;
    g_autoptr(MsBrowser) browser =
        choice ? ms_browser_choose(choice, purpose, error) : choose_own(profile, purpose, error);
    if (!browser)
        return NULL;
    browser->kind = ms_browser_identify(browser);
    if (!profile->browser_kind || allow_change)
        return g_steal_pointer(&browser);

    g_autofree char *identity = ms_browser_signing_identity(browser->path);
    if (!g_str_equal(browser->kind, profile->browser_kind))
        refuse_change(profile, "browser", profile->browser_kind, browser->kind, error);
    else if (g_strcmp0(identity, profile->browser_identity) != 0)
        refuse_change(profile, "signer", profile->browser_identity, identity, error);
    else
        return g_steal_pointer(&browser);
    return NULL;
}

/* A profile that began without a keyring stays so, since its cookies have no other key. */
static const char *choose_cookie_store(const MsProfile *profile, gboolean allow_change,
                                       GError **error)
{
    if (g_strcmp0(profile->cookie_store, BASIC_STORE) == 0)
        return BASIC_STORE;
    g_autoptr(GError) state = NULL;
    g_autoptr(MsSecret) nothing G_GNUC_UNUSED = ms_keyring_read("probe", &state);
    if (!state || ms_error_is(state, "not_found"))
        return KEYRING_STORE;

    /* Chromium would wait for a prompt that nobody sees, or go on and drop the cookies. */
    if (ms_error_is(state, "keyring_locked")) {
        g_propagate_error(error, g_steal_pointer(&state));
        g_prefix_error(error, "cannot start the profile \"%s\": ", profile->name);
        return NULL;
    }
    if (!profile->cookie_store || allow_change)
        return BASIC_STORE;
    refuse_change(profile, "cookie store", "in the keyring", "no keyring", error);
    return NULL;
}

gboolean ms_pin_apply(MsProfile *profile, const MsBrowser *browser, gboolean allow_change,
                      GError **error)
{
    const char *cookie_store = choose_cookie_store(profile, allow_change, error);
    if (!cookie_store)
        return FALSE;
    ms_text_assign(&profile->cookie_store, cookie_store);
    ms_text_assign(&profile->browser_path, browser->path);
    ms_text_assign(&profile->browser_kind, browser->kind);
    g_free(profile->browser_identity);
    profile->browser_identity = ms_browser_signing_identity(browser->path);
    return TRUE;
}
