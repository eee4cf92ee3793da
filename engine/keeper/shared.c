#include "keeper/shared.h"

#include "base/error.h"
#include "browser/launch.h"
#include "browser/throwaway.h"
#include "keeper/protocol.h"
#include "keeper/server.h"

struct MsSharedBrowser {
    GMutex mutex;
    MsThrowaway *throwaway;
    char *socket_path;
    MsCancel *stop;
    GThread *thread;
    /* The thread's, once it runs. */
    MsServer *server;
    MsListener *listener;
};

MsSharedBrowser *ms_shared_browser_new(void)
{
    MsSharedBrowser *shared = g_new0(MsSharedBrowser, 1);
    g_mutex_init(&shared->mutex);
    return shared;
}

static gpointer serve(gpointer data)
{
    MsSharedBrowser *shared = data;
    ms_server_run(shared->server, shared->listener, shared->stop);
    g_clear_pointer(&shared->listener, ms_listener_free);
    g_clear_pointer(&shared->server, ms_server_free);
    return NULL;
}

static void shut_down(MsSharedBrowser *shared)
{
    if (shared->thread) {
        ms_cancel_trigger(shared->stop);
        g_thread_join(g_steal_pointer(&shared->thread));
    }
    g_clear_pointer(&shared->server, ms_server_free);
    g_clear_pointer(&shared->stop, ms_cancel_free);
    g_clear_pointer(&shared->throwaway, ms_throwaway_free);
    g_clear_pointer(&shared->socket_path, g_free);
}

static gboolean launch(MsSharedBrowser *shared, const MsManagedOptions *options, MsCancel *cancel,
                       GError **error)
{
    MsStream *pipe = NULL;
    shared->throwaway = ms_throwaway_launch(
        options->browser, (MsLaunch){.pipe = &pipe, .headed = options->headed}, error);
    if (!shared->throwaway)
        return FALSE;
    shared->server = ms_server_new(pipe, (MsServerSettings){.headed = options->headed}, cancel,
                                   ms_deadline_in(ms_managed_launch_seconds(options)), error);
    if (!shared->server) {
        ms_throwaway_explain_failure(shared->throwaway, error);
        return FALSE;
    }
    shared->socket_path =
        g_build_filename(ms_throwaway_folder(shared->throwaway), MS_KEEPER_SOCKET, NULL);
    shared->listener = ms_listener_new(shared->socket_path, error);
    if (!shared->listener)
        return FALSE;
    shared->stop = ms_cancel_new();
    shared->thread = g_thread_new("keeper", serve, shared);
    return TRUE;
}

MsCdp *ms_shared_browser_connect(MsSharedBrowser *shared, const MsManagedOptions *options,
                                 const MsHost *host, GError **error)
{
    g_mutex_lock(&shared->mutex);
    MsStream *stream = shared->thread ? ms_socket_connect(shared->socket_path) : NULL;
    if (!stream) {
        shut_down(shared);
        if (launch(shared, options, host->cancel, error))
            stream = ms_socket_connect(shared->socket_path);
    }
    g_mutex_unlock(&shared->mutex);
    if (!stream && !*error)
        ms_error_set(error, MS_ERROR_BROWSER, "browser_gone", "the browser closed or crashed");
    return stream ? ms_cdp_new(stream, host->cancel) : NULL;
}

void ms_shared_browser_free(MsSharedBrowser *shared)
{
    shut_down(shared);
    g_mutex_clear(&shared->mutex);
    g_free(shared);
}
