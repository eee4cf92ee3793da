#include "instance.h"

#include "base/error.h"
#include "model/source.h"
#include "news.h"
#include "os/lock.h"
#include "os/socket.h"
#include "session/tray-link.h"
#include "store/home.h"
#include "window/window.h"

#define LONGEST_MESSAGE 4096
#define CLAIM_SECONDS 10

typedef struct {
    MsStream *stream;
    gsize length;
    char text[LONGEST_MESSAGE];
} Caller;

static MsListener *listener;

static void obey(const MsJson *message)
{
    const char *type = ms_json_get_string(message, "type");
    const char *profile = ms_json_get_string(message, "profile");
    const char *domain = ms_json_get_string(message, "domain");
    if (g_strcmp0(type, "show") == 0)
        ms_window_raise(ms_json_get_string(message, "startup_id"));
    else if (g_strcmp0(type, "offer") == 0 && profile && domain)
        ms_news_offer_grant(profile, domain, ms_json_get_boolean(message, "write"));
}

static gboolean on_readable(gpointer data)
{
    Caller *caller = data;
    gssize count = ms_stream_read(caller->stream, caller->text + caller->length,
                                  LONGEST_MESSAGE - caller->length);
    caller->length += MAX(count, 0);
    if (count >= 0 && caller->length < LONGEST_MESSAGE)
        return G_SOURCE_CONTINUE;
    g_autoptr(MsJson) message =
        ms_json_parse(caller->text, (gssize)caller->length, MS_JSON_STRICT, NULL);
    obey(message);
    ms_stream_free(caller->stream);
    g_free(caller);
    return G_SOURCE_REMOVE;
}

static gboolean on_caller(G_GNUC_UNUSED gpointer data)
{
    MsStream *stream = ms_listener_accept(listener);
    if (stream) {
        Caller *caller = g_new0(Caller, 1);
        caller->stream = stream;
        ms_source_add(ms_stream_readable(stream), on_readable, caller);
    }
    return G_SOURCE_CONTINUE;
}

gboolean ms_instance_claim(gboolean raise, gboolean *first, GError **error)
{
    g_autofree char *lock_path = ms_home_path("tray.lock", NULL);
    g_autofree char *socket_path = ms_home_path(MS_TRAY_SOCKET, NULL);
    /* Of two that start together, the second looks only once the first listens. */
    g_autoptr(MsLock) claiming =
        ms_home_ensure(error)
            ? ms_lock_acquire(lock_path, NULL, ms_deadline_in(CLAIM_SECONDS), error)
            : NULL;
    if (!claiming)
        return FALSE;
    g_autoptr(MsJson) message = ms_json_build("{'type':%s,'startup_id':%s}", raise ? "show" : NULL,
                                              g_getenv("DESKTOP_STARTUP_ID"));
    *first = !ms_tray_tell(message);
    if (*first && (listener = ms_listener_new(socket_path, error)))
        ms_source_add(ms_listener_source(listener), on_caller, NULL);
    return !*first || listener;
}

void ms_instance_release(void)
{
    g_clear_pointer(&listener, ms_listener_free);
}
