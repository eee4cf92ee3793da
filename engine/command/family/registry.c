#include "base/error.h"
#include "base/file.h"
#include "command/call.h"
#include "os/cancel.h"
#include "os/echo.h"
#include "plugin/release.h"
#include "site/registry/token.h"
#include "site/site.h"

/* Only the certificates are kept, in case the file holds a private key too. */
static char *read_authority(const char *path, GError **error)
{
    g_autoptr(MsSecretBuffer) text = ms_file_read(path, MS_MIB, error);
    if (!text)
        return NULL;
    g_autoptr(GRegex) block =
        g_regex_new("-----BEGIN CERTIFICATE-----[A-Za-z0-9+/=\r\n \t]+-----END CERTIFICATE-----",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GString) certificates = g_string_new(NULL);
    for (gboolean found = g_regex_match(block, text->str, 0, &match); found;
         found = g_match_info_next(match, NULL)) {
        g_autofree char *certificate = g_match_info_fetch(match, 0);
        g_string_append_printf(certificates, "%s\n", certificate);
    }
    if (certificates->len == 0)
        ms_error_set(error, MS_ERROR_USAGE, "usage", "%s holds no certificate in PEM", path);
    return certificates->len > 0 ? g_strdup(certificates->str) : NULL;
}

static gboolean add(MsCall *call, GError **error)
{
    const char *file = ms_call_string(call, "ca");
    g_autofree char *url = ms_registry_url_parse(ms_call_string(call, "url"), error);
    g_autofree char *key = url ? ms_release_key_parse(ms_call_string(call, "key"), error) : NULL;
    g_autofree char *authority = key && file ? read_authority(file, error) : NULL;
    if (*error || !ms_registries_add(&(MsRegistry){url, key, authority}, error))
        return FALSE;
    ms_call_say(call, "Added %s. `monosurf sites pull` now trusts what its key signs.", url);
    return ms_call_return(call, ms_json_build("{'url':%s,'key':%s}", url, key));
}

static gboolean list(MsCall *call, GError **error)
{
    g_autoptr(GPtrArray) registries = ms_registries_load(error);
    if (!registries)
        return FALSE;
    ms_call_return(call, ms_json_new_array());
    for (guint i = 0; i < registries->len; i++) {
        const MsRegistry *registry = registries->pdata[i];
        ms_json_append(call->result, ms_json_build("{'url':%s,'key':%s,'token':%i}", registry->url,
                                                   registry->key, registry->token != NULL));
    }
    if (registries->len == 0 && call->format == MS_FORMAT_TEXT)
        ms_host_note(call->host, "there is no registry; see `monosurf registry add --help`");
    return TRUE;
}

static gboolean remove_registry(MsCall *call, GError **error)
{
    g_autoptr(GPtrArray) chosen = ms_registries_choose(ms_call_string(call, "url"), error);
    const MsRegistry *registry = chosen ? chosen->pdata[0] : NULL;
    if (!registry || !ms_registries_remove(registry, error))
        return FALSE;
    ms_call_return(call, ms_json_build("{'removed':%s,'blocked':[]}", registry->url));
    ms_call_say(call, "Removed %s.", registry->url);

    g_autoptr(GPtrArray) sites = ms_site_load_all(error);
    for (guint i = 0; sites && i < sites->len; i++) {
        const MsSite *site = sites->pdata[i];
        if (!site->orphaned ||
            !g_str_equal(ms_json_get_string(site->seal, "registry"), registry->key))
            continue;
        ms_json_append(ms_json_get(call->result, "blocked"), ms_json_new_string(site->domain));
        ms_call_say(call, "%s will not run until you sign, reset or pull it again.", site->domain);
    }
    return sites != NULL;
}

static MsSecret *read_token(const MsHost *host, GError **error)
{
    if (!host->ask)
        return host->read_input ? host->read_input(host, error) : g_strdup("");
    ms_echo_set(FALSE);
    MsSecret *token = host->ask(host, "Token (not shown): ");
    ms_echo_set(TRUE);
    return token || !ms_cancel_check(host->cancel, error) ? token : g_strdup("");
}

static gboolean login(MsCall *call, GError **error)
{
    g_autoptr(GPtrArray) chosen = ms_registries_choose_one(ms_call_string(call, "registry"), error);
    const MsRegistry *registry = chosen ? chosen->pdata[0] : NULL;
    g_autoptr(MsSecret) token = registry ? read_token(call->host, error) : NULL;
    if (!token || !ms_token_store(registry, g_strstrip(token), error))
        return FALSE;
    ms_call_say(call, "Stored the token. `monosurf sites push` will send it to %s.", registry->url);
    return ms_call_return(call, ms_json_build("{'url':%s,'token':true}", registry->url));
}

static const MsParam address[] = {
    {"url", MS_PARAM_TEXT, NULL, "The registry's address", MS_PARAM_POSITIONAL | MS_PARAM_REQUIRED},
    {0},
};

static const MsCommand commands[] = {
    {
        .path = "registry add",
        .summary = "Trust a registry's key, so that its plugins can be pulled",
        .details = "Whoever holds that key chooses the code that runs inside your logins. The "
                   "address must be https, or http on loopback.",
        .params = {address,
                   MS_PARAMS({"key", MS_PARAM_TEXT, "PUBLIC_KEY", "Its Ed25519 key, in base64",
                              MS_PARAM_REQUIRED},
                             {"ca", MS_PARAM_FILE, "FILE",
                              "Check its TLS by these certificates, in place of the system's"})},
        .examples = MS_EXAMPLES("registry add https://plugins.example.com --key PUBLIC_KEY"),
        .effect = MS_EFFECT_CHANGES,
        .run = add,
    },
    {
        .path = "registry list",
        .summary = "List the registries, in the order that they are asked",
        .examples = MS_EXAMPLES("registry list"),
        .run = list,
    },
    {
        .path = "registry rm",
        .summary = "Forget a registry and its token, and stop trusting its plugins",
        .params = {address},
        .examples = MS_EXAMPLES("registry rm https://plugins.example.com"),
        .effect = MS_EFFECT_CHANGES,
        .run = remove_registry,
    },
    {
        .path = "registry login",
        .summary = "Store a publisher's token, from a prompt or standard input",
        .params = {MS_PARAMS({"registry", MS_PARAM_TEXT, "URL", "Which one, if there are several",
                              MS_PARAM_POSITIONAL})},
        .examples = MS_EXAMPLES("registry login", "registry login < token.txt"),
        .effect = MS_EFFECT_CHANGES,
        .run = login,
    },
    {0},
};

const MsFamily ms_registry_family = {"Registries", 15, commands};
