#include "base/error.h"
#include "base/file.h"
#include "base/secret.h"
#include "base/url.h"
#include "catalogue.h"
#include "families.h"
#include "os/cancel.h"
#include "server.h"

static gboolean show_key(MsCall *call, GError **error)
{
    g_autoptr(MsFolder) folder = ms_folder_open(call, error);
    if (!folder)
        return FALSE;
    g_autofree char *key = g_base64_encode(folder->key.public, sizeof folder->key.public);
    ms_call_say(call, "%s", key);
    return ms_call_return(call, ms_json_build("{'key':%s}", key));
}

static gboolean init(MsCall *call, GError **error)
{
    if (!ms_folder_create(call, error) || !show_key(call, error))
        return FALSE;
    ms_host_note(call->host, "made a registry in %s; back that folder up, and give users this key",
                 ms_call_string(call, "dir"));
    return TRUE;
}

static gboolean read_pem(const MsCall *call, const char *option, GString **text, GError **error)
{
    const char *path = ms_call_string(call, option);
    *text = path ? ms_file_read(path, MS_MIB, error) : NULL;
    return *text || !path;
}

static gboolean announce(MsCall *call, const MsServerOptions *options, int port, GError **error)
{
    if (!options->certificate && !ms_host_is_loopback(options->address))
        ms_host_note(call->host, "clients refuse plain HTTP beyond loopback: put a TLS proxy in "
                                 "front, or give --tls-cert and --tls-key");
    g_autofree char *url = g_uri_join(G_URI_FLAGS_NONE, options->certificate ? "https" : "http",
                                      NULL, options->address, port, "", NULL, NULL);
    g_autofree char *line = g_strconcat("Listening on ", url, NULL);
    g_autoptr(MsJson) item = ms_json_build("{'url':%s}", url);
    return ms_call_emit(call, item, line, error);
}

static gboolean serve(MsCall *call, GError **error)
{
    g_autoptr(GString) certificate = NULL;
    g_autoptr(MsSecretBuffer) private_key = NULL;
    g_autoptr(MsFolder) folder = ms_folder_open(call, error);
    if (!folder || !read_pem(call, "tls-cert", &certificate, error) ||
        !read_pem(call, "tls-key", &private_key, error))
        return FALSE;

    MsServerOptions options = {
        .address = ms_call_string(call, "address"),
        .port = (int)CLAMP(ms_call_number(call, "port"), -1, G_MAXINT),
        .certificate = certificate ? certificate->str : NULL,
        .private_key = private_key ? private_key->str : NULL,
    };
    g_autoptr(MsServer) server = ms_server_start(folder, &options, call->host, error);
    if (!server || !announce(call, &options, ms_server_port(server), error))
        return FALSE;
    ms_wait(NULL, 0, call->host->cancel, MS_NO_DEADLINE, NULL);
    return TRUE;
}

static gboolean export(MsCall *call, GError **error)
{
    const char *target = ms_call_string(call, "folder");
    g_autoptr(MsFolder) folder = ms_folder_open(call, error);
    if (!folder || !ms_call_return(call, ms_catalogue_export(folder, target, error)))
        return FALSE;
    ms_call_say(call, "Plugins exported to %s: %.0f", target,
                ms_json_get_number(call->result, "plugins", 0));
    return TRUE;
}

static gboolean list_domains(MsCall *call, GError **error)
{
    g_autoptr(MsFolder) folder = ms_folder_open(call, error);
    return folder && ms_call_return(
                         call, ms_store_query(folder->store, error,
                                              "SELECT domain, holder, source, count(*) AS versions "
                                              "FROM domains JOIN releases USING (domain) "
                                              "GROUP BY domain ORDER BY domain",
                                              ""));
}

static const MsCommand commands[] = {
    {
        .path = "init",
        .summary = "Make the registry's folder and key, and print the public key",
        .params = {ms_folder_params},
        .examples = MS_EXAMPLES("init --dir /var/lib/monosurf-registry"),
        .run = init,
    },
    {
        .path = "key",
        .summary = "Print the public key, which users give to `monosurf registry add`",
        .params = {ms_folder_params},
        .run = show_key,
    },
    {
        .path = "serve",
        .summary = "Serve the plugins and take uploads, until stopped",
        .params = {MS_PARAMS({"address", MS_PARAM_TEXT, "IP", "The address to listen on",
                              .fallback = "127.0.0.1"},
                             {"port", MS_PARAM_INTEGER, "N", "The port; 0 takes a free one",
                              .fallback = "8750"},
                             {"tls-cert", MS_PARAM_FILE, "FILE",
                              "Serve HTTPS with this certificate chain, in PEM",
                              .needs = "tls-key"},
                             {"tls-key", MS_PARAM_FILE, "FILE", "The certificate's key, in PEM",
                              .needs = "tls-cert"}),
                   ms_folder_params},
        .examples = MS_EXAMPLES(
            "serve", "serve --address :: --port 443 --tls-cert chain.pem --tls-key key.pem"),
        .run = serve,
    },
    {
        .path = "export",
        .summary = "Write the public routes as files, for any web server",
        .params = {MS_PARAMS({"folder", MS_PARAM_FILE, NULL, "Where to write them",
                              MS_PARAM_POSITIONAL | MS_PARAM_REQUIRED}),
                   ms_folder_params},
        .examples = MS_EXAMPLES("export /var/www/registry"),
        .run = export,
    },
    {
        .path = "domain list",
        .summary = "List the published domains, and who holds each",
        .params = {ms_folder_params},
        .run = list_domains,
    },
    {0},
};

const MsFamily ms_serving_family = {"Serving", 10, commands};
