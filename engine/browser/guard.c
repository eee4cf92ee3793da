#include "browser/guard.h"

#include "base/error.h"
#include "browser/ownership.h"
#include "os/inspect.h"

#define SETTLE_SECONDS 1
/* The system has no event for a process's facts changing. */
#define LOOK_AGAIN_SECONDS 0.05

static MsOwnership judge(int pid, gboolean same_user, const char *data_folder)
{
    g_auto(GStrv) arguments = pid ? ms_inspect_arguments(pid) : NULL;
    g_autofree char *other_host = NULL;
    gboolean holds_lock = ms_inspect_profile_lock(data_folder, &other_host) == pid && !other_host;
    MsProcessFacts facts = {
        .same_user = same_user,
        .arguments = (const char *const *)arguments,
        .uses_folder = pid && (holds_lock || ms_inspect_uses_folder(pid, data_folder)),
    };
    return ms_ownership_decide(&facts, data_folder);
}

/* The hold comes before the proof, so that the proof is about the process that is held. */
MsProcess *ms_guard_process(int pid, const char *data_folder)
{
    g_autoptr(MsProcess) process = pid > 0 ? ms_process_find(pid) : NULL;
    if (process && judge(pid, ms_inspect_is_same_user(pid), data_folder) == MS_OWNER_OWNED &&
        !ms_process_wait(process, 0))
        return g_steal_pointer(&process);
    return NULL;
}

gboolean ms_guard_await_start(int pid, const char *data_folder, MsDeadline deadline)
{
    g_autoptr(MsProcess) process = pid > 0 ? ms_process_find(pid) : NULL;
    while (process && !ms_process_wait(process, 0) &&
           judge(pid, ms_inspect_is_same_user(pid), data_folder) == MS_OWNER_UNKNOWN) {
        if (ms_deadline_passed(deadline))
            return FALSE;
        ms_process_wait(process, ms_deadline_within(deadline, LOOK_AGAIN_SECONDS));
    }
    return TRUE;
}

static gboolean refuse(const MsListenerFacts *listener, MsOwnership ownership, int port,
                       GError **error)
{
    g_auto(GStrv) arguments = listener->pid ? ms_inspect_arguments(listener->pid) : NULL;
    g_autofree char *line = arguments ? g_strjoinv(" ", arguments) : NULL;
    g_autofree char *evidence =
        line
            ? g_strdup_printf("pid %d: %.400s", listener->pid, line)
            : g_strdup(listener->same_user ? "its process cannot be inspected" : "another account");
    if (ownership == MS_OWNER_FOREIGN)
        ms_error_set(error, MS_ERROR_REFUSED, "foreign_listener",
                     "port %d has a foreign listener, not this profile's browser (%s)", port,
                     evidence);
    else
        ms_error_set(error, MS_ERROR_REFUSED, "unknown_listener",
                     "the owner of port %d is unknown: nothing proves that it is this profile's "
                     "browser (%s)",
                     port, evidence);
    return ms_hint(error,
                   "Stop that program; or, to attach to it on purpose, use `monosurf browse URL "
                   "--cdp-url http://127.0.0.1:%d`",
                   port);
}

/* Every listener on either loopback must be ours. */
static gboolean look(int port, const char *data_folder, MsPortOwner *owner, GError **error)
{
    g_autoptr(GArray) listeners = ms_inspect_listeners(port);
    g_autoptr(MsProcess) process = NULL;
    for (guint i = 0; i < listeners->len; i++) {
        const MsListenerFacts *listener = &g_array_index(listeners, MsListenerFacts, i);
        MsOwnership ownership = judge(listener->pid, listener->same_user, data_folder);
        if (ownership == MS_OWNER_OWNED && !process) {
            process = ms_guard_process(listener->pid, data_folder);
            owner->address = listener->address;
            ownership = process ? MS_OWNER_OWNED : MS_OWNER_UNKNOWN;
        }
        if (ownership != MS_OWNER_OWNED)
            return refuse(listener, ownership, port, error);
    }
    owner->process = g_steal_pointer(&process);
    return TRUE;
}

gboolean ms_guard_port(int port, const char *data_folder, MsPortOwner *owner, MsCancel *cancel,
                       GError **error)
{
    MsDeadline settled = ms_deadline_in(SETTLE_SECONDS);
    for (;;) {
        g_autoptr(GError) refusal = NULL;
        if (look(port, data_folder, owner, &refusal))
            return TRUE;
        if (!ms_error_is(refusal, "unknown_listener") || ms_deadline_passed(settled)) {
            g_propagate_error(error, g_steal_pointer(&refusal));
            return FALSE;
        }
        ms_wait(NULL, 0, cancel, ms_deadline_within(settled, LOOK_AGAIN_SECONDS), NULL);
        if (!ms_cancel_check(cancel, error))
            return FALSE;
    }
}

int ms_guard_free_port(int first, GArray *taken)
{
    for (int port = first;; port++) {
        g_autoptr(GArray) listeners = ms_inspect_listeners(port);
        gboolean free = listeners->len == 0;
        for (guint i = 0; i < taken->len; i++)
            free &= g_array_index(taken, int, i) != port;
        if (free)
            return port;
    }
}
