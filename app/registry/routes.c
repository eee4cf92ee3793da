#include "routes.h"

#include "access.h"
#include "base/error.h"
#include "catalogue.h"
#include "command/render.h"
#include "plugin/release.h"

#define RELEASES "/plugins/"
#define UPLOADS "/admin/plugins"
#define BEARER "Bearer "
#define USUAL_PAGE 100
#define LARGEST_PAGE 1000
#define LONGEST_ARGUMENT 256

static const struct {
    const char *reason;
    guint status;
} statuses[] = {
    {"domain_held", 403}, {"not_found", 404}, {"wrong_method", 405},
    {"no_length", 411},   {"too_large", 413},
};

/* Takes over `body`. */
static struct MHD_Response *reply_new(char *body)
{
    struct MHD_Response *reply =
        MHD_create_response_from_buffer_with_free_callback(strlen(body), body, g_free);
    MHD_add_response_header(reply, MHD_HTTP_HEADER_CONTENT_TYPE, "application/json");
    return reply;
}

static enum MHD_Result send_json(const MsRequest *request, guint status, const MsJson *value)
{
    struct MHD_Response *reply = reply_new(ms_json_print(value, MS_JSON_COMPACT));
    if (status == MHD_HTTP_UNAUTHORIZED)
        MHD_add_response_header(reply, MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer");
    if (status == MHD_HTTP_METHOD_NOT_ALLOWED)
        MHD_add_response_header(reply, MHD_HTTP_HEADER_ALLOW,
                                g_str_equal(request->path, UPLOADS) ? "POST" : "GET, HEAD");
    enum MHD_Result queued = MHD_queue_response(request->connection, status, reply);
    MHD_destroy_response(reply);
    return queued;
}

static guint status_of(const GError *error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(statuses); i++)
        if (ms_error_is(error, statuses[i].reason))
            return statuses[i].status;
    if (ms_error_get_code(error) == MS_ERROR_LOGIN)
        return MHD_HTTP_UNAUTHORIZED;
    return ms_error_get_code(error) == MS_ERROR_USAGE ? MHD_HTTP_BAD_REQUEST
                                                      : MHD_HTTP_INTERNAL_SERVER_ERROR;
}

static enum MHD_Result send_error(MsRoutes *routes, const MsRequest *request, const GError *error)
{
    guint status = status_of(error);
    g_autoptr(MsJson) details = ms_render_error(error);
    /* A fault of ours names files, which are the operator's business. */
    if (status == MHD_HTTP_INTERNAL_SERVER_ERROR) {
        ms_host_note(routes->host, "%s", error->message);
        ms_json_set(details, "message", ms_json_new_string("the registry cannot use its store"));
    }
    g_autoptr(MsJson) body = ms_json_build("{'error':%p}", details);
    return send_json(request, status, body);
}

static const char *header(const MsRequest *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

static MsJson *identify(MsRoutes *routes, const MsRequest *request, GError **error)
{
    const char *given = header(request, MHD_HTTP_HEADER_AUTHORIZATION);
    gboolean bearer = given && g_ascii_strncasecmp(given, BEARER, strlen(BEARER)) == 0;
    return ms_access_identify(routes->folder, bearer ? given + strlen(BEARER) : NULL, error);
}

gboolean ms_routes_is_upload(const MsRequest *request)
{
    return g_str_equal(request->method, "POST") && g_str_equal(request->path, UPLOADS);
}

static gboolean check_length(const MsRequest *request, GError **error)
{
    const char *length = header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (!length || header(request, MHD_HTTP_HEADER_TRANSFER_ENCODING))
        return ms_fail(error, MS_ERROR_USAGE, "no_length", "an upload needs a Content-Length");
    return g_ascii_strtoull(length, NULL, 10) <= MS_RELEASE_MAX_SIZE ||
           ms_fail(error, MS_ERROR_USAGE, "too_large",
                   "the upload is larger than the limit of 4 MiB");
}

enum MHD_Result ms_routes_admit(MsRoutes *routes, const MsRequest *request)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsJson) identity = identify(routes, request, &error);
    return identity && check_length(request, &error) ? MHD_YES : send_error(routes, request, error);
}

enum MHD_Result ms_routes_upload(MsRoutes *routes, const MsRequest *request, const GString *body)
{
    g_autoptr(GError) error = NULL;
    /* The token may have been revoked while the body came in. */
    g_autoptr(MsJson) identity = identify(routes, request, &error);
    g_autoptr(MsJson) claims =
        identity ? ms_catalogue_publish(routes->folder, identity, body, &error) : NULL;
    if (!claims)
        return send_error(routes, request, error);
    ms_cache_clear(routes->cache);
    ms_host_note(routes->host, "%s published %s, version %.0f",
                 ms_json_get_string(claims, "publisher"), ms_json_get_string(claims, "domain"),
                 ms_json_get_number(claims, "version", 0));
    return send_json(request, MHD_HTTP_OK, claims);
}

/* The arguments of a read, each "" if it is not given. */
typedef struct {
    const char *query;
    const char *after;
    const char *limit;
    const char *version;
} Arguments;

static gboolean read_argument(const MsRequest *request, const char *name, const char **value,
                              GError **error)
{
    const char *text =
        MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
    *value = text ? text : "";
    return (strlen(*value) <= LONGEST_ARGUMENT && g_utf8_validate(*value, -1, NULL)) ||
           ms_fail(error, MS_ERROR_USAGE, "usage", "%s must be UTF-8 of at most %d bytes", name,
                   LONGEST_ARGUMENT);
}

/* Leaves `number` alone if `text` is empty. */
static gboolean read_number(const char *name, const char *text, int most, guint64 *number,
                            GError **error)
{
    return !*text || g_ascii_string_to_unsigned(text, 10, 1, most, number, NULL) ||
           ms_fail(error, MS_ERROR_USAGE, "usage", "%s must be from 1 to %d", name, most);
}

static char *compose(MsFolder *folder, const char *path, const Arguments *given, GError **error)
{
    guint64 version = 0;
    guint64 limit = USUAL_PAGE;
    if (!read_number("version", given->version, G_MAXINT, &version, error) ||
        !read_number("limit", given->limit, LARGEST_PAGE, &limit, error))
        return NULL;
    if (g_str_has_prefix(path, RELEASES))
        return ms_catalogue_release(folder, path + strlen(RELEASES), (int)version, error);
    /* The second name is for exports, where "plugins" has to be a folder. */
    if (!g_str_equal(path, "/plugins") && !g_str_equal(path, "/plugins.json")) {
        ms_error_set(error, MS_ERROR_USAGE, "not_found", "there is nothing here; see /plugins");
        return NULL;
    }
    g_autoptr(MsJson) page =
        ms_catalogue_list(folder, given->query, given->after, (int)limit, error);
    return page ? ms_json_print(page, MS_JSON_COMPACT) : NULL;
}

static struct MHD_Response *find_reply(MsRoutes *routes, const MsRequest *request, GError **error)
{
    Arguments given;
    if (!read_argument(request, "q", &given.query, error) ||
        !read_argument(request, "after", &given.after, error) ||
        !read_argument(request, "limit", &given.limit, error) ||
        !read_argument(request, "version", &given.version, error))
        return NULL;

    /* No UTF-8 holds this byte, so two requests never share a key. */
    g_autofree char *key = g_strjoin("\xff", given.query, given.after, given.limit, given.version,
                                     request->path, NULL);
    struct MHD_Response *reply = ms_cache_find(routes->cache, key);
    char *body = reply ? NULL : compose(routes->folder, request->path, &given, error);
    if (body) {
        reply = reply_new(body);
        ms_cache_add(routes->cache, key, reply, strlen(body));
    }
    return reply;
}

enum MHD_Result ms_routes_read(MsRoutes *routes, const MsRequest *request)
{
    g_autoptr(GError) error = NULL;
    struct MHD_Response *reply = NULL;
    if (g_str_equal(request->method, "GET") || g_str_equal(request->method, "HEAD"))
        reply = find_reply(routes, request, &error);
    else
        ms_error_set(&error, MS_ERROR_USAGE, "wrong_method", "use GET, or POST to " UPLOADS);
    return reply ? MHD_queue_response(request->connection, MHD_HTTP_OK, reply)
                 : send_error(routes, request, error);
}
