#include "session/tray-link.h"

#include "os/socket.h"
#include "store/home.h"

gboolean ms_tray_tell(const MsJson *message)
{
    g_autofree char *path = ms_home_path(MS_TRAY_SOCKET, NULL);
    g_autofree char *text = ms_json_print(message, MS_JSON_COMPACT);
    g_autoptr(MsStream) stream = ms_socket_connect(path);
    return stream && ms_stream_write(stream, text, strlen(text)) == (gssize)strlen(text);
}

void ms_tray_offer_grant(const MsProfile *profile, const char *domain, MsAccess access)
{
    g_autoptr(MsJson) offer = ms_json_build("{'type':'offer','profile':%s,'domain':%s,'write':%i}",
                                            profile->name, domain, access == MS_ACCESS_WRITE);
    ms_tray_tell(offer);
}
