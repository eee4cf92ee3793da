#include "os/inspect.h"

#include "os/macos/formats.h"
#include "os/posix/platform.h"

#include <errno.h>
#include <libproc.h>
#include <netinet/in.h>
#include <sys/sysctl.h>
#include <unistd.h>

/* Room for what is opened or started between asking for a size and for the list. */
#define SPARE_BYTES 4096

/* Of struct proc_fdinfo. Empty for another account's process. */
static GArray *list_descriptors(int pid)
{
    int size = proc_pidinfo(pid, PROC_PIDLISTFDS, 0, NULL, 0) + SPARE_BYTES;
    GArray *descriptors = g_array_new(FALSE, FALSE, sizeof(struct proc_fdinfo));
    g_array_set_size(descriptors, size / PROC_PIDLISTFD_SIZE + 1);
    size = proc_pidinfo(pid, PROC_PIDLISTFDS, 0, descriptors->data, size);
    return g_array_set_size(descriptors, MAX(size, 0) / PROC_PIDLISTFD_SIZE);
}

gboolean ms_platform_has_open(int pid, const char *prefix)
{
    g_autoptr(GArray) descriptors = list_descriptors(pid);
    for (guint i = 0; i < descriptors->len; i++) {
        const struct proc_fdinfo *descriptor = &g_array_index(descriptors, struct proc_fdinfo, i);
        struct vnode_fdinfowithpath file;
        if (descriptor->proc_fdtype == PROX_FDTYPE_VNODE &&
            proc_pidfdinfo(pid, descriptor->proc_fd, PROC_PIDFDVNODEPATHINFO, &file, sizeof file) ==
                sizeof file &&
            g_str_has_prefix(file.pvip.vip_path, prefix))
            return TRUE;
    }
    return FALSE;
}

/* The loopback literal that reaches a socket, or NULL. */
static const char *loopback_of(const struct in_sockinfo *local)
{
    in_addr_t four = ntohl(local->insi_laddr.ina_46.i46a_addr4.s_addr);
    const struct in6_addr *six = &local->insi_laddr.ina_6;
    if ((local->insi_vflag & INI_IPV6) &&
        (IN6_IS_ADDR_LOOPBACK(six) || IN6_IS_ADDR_UNSPECIFIED(six)))
        return "::1";
    if ((local->insi_vflag & INI_IPV4) && (four == INADDR_LOOPBACK || four == INADDR_ANY))
        return "127.0.0.1";
    return NULL;
}

static void add_listeners_of(GArray *listeners, int pid, int port)
{
    g_autoptr(GArray) descriptors = list_descriptors(pid);
    for (guint i = 0; i < descriptors->len; i++) {
        const struct proc_fdinfo *descriptor = &g_array_index(descriptors, struct proc_fdinfo, i);
        struct socket_fdinfo info;
        if (descriptor->proc_fdtype != PROX_FDTYPE_SOCKET ||
            proc_pidfdinfo(pid, descriptor->proc_fd, PROC_PIDFDSOCKETINFO, &info, sizeof info) !=
                sizeof info ||
            info.psi.soi_kind != SOCKINFO_TCP)
            continue;
        const struct tcp_sockinfo *tcp = &info.psi.soi_proto.pri_tcp;
        MsListenerFacts listener = {loopback_of(&tcp->tcpsi_ini), TRUE, pid};
        if (listener.address && tcp->tcpsi_state == TSI_S_LISTEN &&
            ntohs((uint16_t)tcp->tcpsi_ini.insi_lport) == port)
            g_array_append_val(listeners, listener);
    }
}

/* Sends nothing to whoever holds the port. SO_REUSEADDR overlooks connections that have closed. */
static gboolean is_taken(int port)
{
    const int on = 1;
    struct sockaddr_in local = {sizeof local, AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    if (fd < 0)
        return FALSE;
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    gboolean taken =
        bind(fd, (const struct sockaddr *)&local, sizeof local) != 0 && errno == EADDRINUSE;
    close(fd);
    return taken;
}

/* macOS shows a user only their own sockets. A port that is taken by none of them may be another
 * account's, or one of ours that came a moment too late, so its owner is left open. */
GArray *ms_inspect_listeners(int port)
{
    GArray *listeners = g_array_new(FALSE, FALSE, sizeof(MsListenerFacts));
    int size = proc_listpids(PROC_UID_ONLY, geteuid(), NULL, 0) + SPARE_BYTES;
    g_autofree pid_t *pids = g_malloc(size);
    size = proc_listpids(PROC_UID_ONLY, geteuid(), pids, size);
    for (int i = 0; i < size / (int)sizeof *pids; i++)
        add_listeners_of(listeners, pids[i], port);

    MsListenerFacts unseen = {"127.0.0.1", TRUE, 0};
    if (listeners->len == 0 && is_taken(port))
        g_array_append_val(listeners, unseen);
    return listeners;
}

/* With less room than KERN_ARGMAX, the answer may lose its start. */
GStrv ms_inspect_arguments(int pid)
{
    int most = 0;
    size_t size = sizeof most;
    if (sysctl((int[]){CTL_KERN, KERN_ARGMAX}, 2, &most, &size, NULL, 0) != 0)
        return NULL;
    size = most;
    g_autofree char *answer = g_malloc(size);
    if (sysctl((int[]){CTL_KERN, KERN_PROCARGS2, pid}, 3, answer, &size, NULL, 0) != 0)
        return NULL;
    return ms_macos_parse_arguments(answer, size);
}

gboolean ms_inspect_is_same_user(int pid)
{
    struct proc_bsdshortinfo info;
    return proc_pidinfo(pid, PROC_PIDT_SHORTBSDINFO, 0, &info, sizeof info) == sizeof info &&
           info.pbsi_uid == geteuid();
}

/* A Mac takes its name from each network that it joins, so the name proves nothing. */
gboolean ms_platform_is_this_host(G_GNUC_UNUSED const char *name)
{
    return TRUE;
}
