#include "model/source.h"

typedef struct {
    GSource base;
    GPollFD polled;
} Source;

static gboolean check(GSource *source)
{
    return ((Source *)source)->polled.revents != 0;
}

static gboolean dispatch(G_GNUC_UNUSED GSource *source, GSourceFunc ready, gpointer data)
{
    return ready(data);
}

guint ms_source_add(GPollFD source, GSourceFunc ready, gpointer data)
{
    static GSourceFuncs functions = {.check = check, .dispatch = dispatch};
    g_autoptr(GSource) base = g_source_new(&functions, sizeof(Source));
    GPollFD *polled = &((Source *)base)->polled;
    *polled = source;
    g_source_add_poll(base, polled);
    g_source_set_callback(base, ready, data, NULL);
    return g_source_attach(base, NULL);
}
