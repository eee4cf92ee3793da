/* Each input is tried as a token, as a path with its query, as an upload and as a reply. */
#include "fuzz.h"

#include "app/registry/access.h"
#include "app/registry/jwt.h"
#include "app/registry/routes.h"
#include "base/file.h"
#include "plugin/release.h"
#include "store/home.h"

#define UPLOAD                                                                                     \
    "{\"domain\":\"a.test\",\"plugin\":{\"description\":\"A "                                      \
    "site\",\"base_url\":\"https://a.test\",\"commands\":{\"top\":{\"url\":\"/"                    \
    "\",\"extract_js\":\"[]\"}}}}"

/* These stand in for the HTTP library, so that a request needs no socket and no thread. */
struct MHD_Connection {
    GHashTable *values; /* its headers and its arguments */
    guint status;
    GString *reply;
};

const char *MHD_lookup_connection_value(struct MHD_Connection *connection,
                                        G_GNUC_UNUSED enum MHD_ValueKind kind, const char *key)
{
    return g_hash_table_lookup(connection->values, key);
}

struct MHD_Response *
MHD_create_response_from_buffer_with_free_callback(G_GNUC_UNUSED size_t size, void *buffer,
                                                   G_GNUC_UNUSED MHD_ContentReaderFreeCallback crfc)
{
    return buffer;
}

enum MHD_Result MHD_add_response_header(G_GNUC_UNUSED struct MHD_Response *response,
                                        G_GNUC_UNUSED const char *header,
                                        G_GNUC_UNUSED const char *content)
{
    return MHD_YES;
}

enum MHD_Result MHD_queue_response(struct MHD_Connection *connection, unsigned int status_code,
                                   struct MHD_Response *response)
{
    connection->status = status_code;
    g_string_assign(connection->reply, (const char *)response);
    return MHD_YES;
}

void MHD_destroy_response(struct MHD_Response *response)
{
    g_free(response);
}

static MsFolder folder;
static MsHost host;
static MsRoutes routes = {&folder, NULL, &host};
static char *public_key;
static char *admin_key;

/* The keys are random, so no input holds a token or a signature of theirs. */
static void open_registry(void)
{
    g_autofree char *path = ms_home_path("registry.db", NULL);
    g_assert_true(sodium_init() >= 0 && ms_home_ensure(NULL) && ms_file_remove(path, NULL));
    folder.store = ms_fuzz_hasten(ms_store_open_file(path, MS_REGISTRY_MIGRATIONS, NULL));
    routes.cache = ms_cache_new();
    crypto_sign_keypair(folder.key.public, folder.key.secret);
    crypto_auth_hmacsha256_keygen(folder.token_key);
    public_key = g_base64_encode(folder.key.public, sizeof folder.key.public);
    admin_key = ms_access_issue_admin_key(&folder, NULL);
}

/* Whatever was asked, the answer is JSON, and no fault of the server's. */
static guint status_of(const struct MHD_Connection *connection)
{
    g_autoptr(MsJson) reply = ms_json_parse(connection->reply->str, -1, MS_JSON_STRICT, NULL);
    g_assert_nonnull(reply);
    g_assert_cmpuint(connection->status, <, MHD_HTTP_INTERNAL_SERVER_ERROR);
    g_assert_true((connection->status == MHD_HTTP_OK) == !ms_json_get(reply, "error"));
    return connection->status;
}

static guint get(const char *target, GString *reply)
{
    g_autofree char *path = g_strndup(target, strcspn(target, "?"));
    g_auto(GStrv) pairs = g_strsplit_set(target + strlen(path), "?&", -1);
    g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **pair = pairs; *pair; pair++) {
        char *equals = strchr(*pair, '=');
        if (equals)
            *equals = '\0';
        g_hash_table_insert(values, *pair, equals ? equals + 1 : NULL);
    }
    struct MHD_Connection connection = {values, .reply = reply};
    ms_routes_read(&routes, &(MsRequest){&connection, "GET", path});
    return status_of(&connection);
}

static guint post(const char *token, const GString *body, GString *reply)
{
    g_autofree char *bearer = g_strconcat("Bearer ", token, NULL);
    g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(values, MHD_HTTP_HEADER_AUTHORIZATION, bearer);
    struct MHD_Connection connection = {values, .reply = reply};
    ms_routes_upload(&routes, &(MsRequest){&connection, "POST", "/admin/plugins"}, body);
    return status_of(&connection);
}

/* What the server acknowledges, a client can pull. */
static gboolean publish(const GString *upload, GString *reply)
{
    if (post(admin_key, upload, reply) != MHD_HTTP_OK)
        return FALSE;
    g_autoptr(MsJson) receipt = ms_json_parse(reply->str, -1, MS_JSON_STRICT, NULL);
    const char *domain = ms_json_get_string(receipt, "domain");
    g_autofree char *target = g_strconcat("/plugins/", domain, NULL);
    g_assert_cmpuint(get(target, reply), ==, MHD_HTTP_OK);
    g_assert_null(strchr(reply->str, '<'));
    g_autoptr(MsRelease) release = ms_release_read(reply, domain, public_key, NULL);
    g_assert_nonnull(release);
    g_assert_cmpstr(release->checksum, ==, ms_json_get_string(receipt, "checksum"));
    g_assert_cmpstr(release->source, ==, MS_SOURCE_OPERATOR);
    return TRUE;
}

/* A signature does not make a token good: the registry must also have issued it. */
static void check_signed_token(const MsJson *claims, const GString *upload, GString *reply)
{
    g_autofree char *token = ms_jwt_sign(claims, folder.token_key);
    g_assert_cmpuint(post(token, upload, reply), ==, MHD_HTTP_UNAUTHORIZED);
}

/* Whoever holds a registry's key can sign anything, so a client reads what follows with care too.
 */
static void check_signed_release(MsJson *claims)
{
    MsJson *document = ms_json_take(claims, "plugin");
    ms_json_free(ms_json_take(claims, "signature"));
    g_autofree char *checksum = ms_seal_checksum(document);
    if (!ms_json_get(claims, "checksum"))
        ms_json_set(claims, "checksum", ms_json_new_string(checksum));
    ms_release_sign(claims, &folder.key);
    if (document)
        ms_json_set(claims, "plugin", document);

    g_autoptr(GString) text = g_string_new(NULL);
    ms_json_write(text, claims, MS_JSON_COMPACT);
    g_autoptr(GError) error = NULL;
    g_autoptr(MsRelease) release = ms_release_read(text, "a.test", public_key, &error);
    g_assert_true(!release != !error);
    if (!release)
        return;
    g_assert_cmpstr(ms_json_get_string(claims, "domain"), ==, "a.test");
    g_assert_cmpstr(release->checksum, ==, checksum);
    g_assert_true(release->version > 0 && ms_release_rank(release->source) >= 0);
}

/* Leaves the registry with one release, so that an input that fails does so by itself. */
static void restock(const GString *upload, GString *reply)
{
    g_assert_true(ms_store_run(folder.store, NULL, "DELETE FROM releases", "") &&
                  ms_store_run(folder.store, NULL, "DELETE FROM domains", ""));
    g_assert_true(publish(upload, reply));
}

void ms_fuzz(const char *text, gsize length)
{
    g_autoptr(GString) input = g_string_new_len(text, (gssize)length);
    g_autoptr(GString) upload = g_string_new(UPLOAD);
    g_autoptr(GString) reply = g_string_new(NULL);
    if (!folder.store) {
        open_registry();
        restock(upload, reply);
    }

    g_assert_cmpuint(post(text, upload, reply), ==, MHD_HTTP_UNAUTHORIZED);
    get(text, reply);
    ms_cache_clear(routes.cache);
    if (publish(input, reply))
        restock(upload, reply);
    g_assert_null(ms_release_read(input, "a.test", public_key, NULL));

    /* Signing is slow, so it is kept for what looks like a token's claims or a release. */
    g_autoptr(MsJson) claims = ms_json_parse(text, (gssize)length, MS_JSON_STRICT, NULL);
    if (ms_json_get(claims, "exp"))
        check_signed_token(claims, upload, reply);
    if (ms_json_get(claims, "format"))
        check_signed_release(claims);
}
