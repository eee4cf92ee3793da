#include "site/sign.h"

#include "plugin/changes.h"
#include "site/bundled.h"
#include "site/official.h"
#include "store/home.h"

static char *copy_path(const MsSite *site)
{
    g_autofree char *name = g_strconcat(site->domain, ".json", NULL);
    return ms_home_path("signed", name, NULL);
}

static MsJson *last_trusted(const MsSite *site)
{
    g_autofree char *path = copy_path(site);
    g_autoptr(GString) text = ms_file_read(path, MS_PLUGIN_MAX_SIZE, NULL);
    if (g_strcmp0(ms_json_get_string(site->seal, "source"), MS_SOURCE_BUNDLED) == 0)
        return ms_bundled_document(site->domain);
    if (!text) {
        g_autoptr(MsOfficial) official = ms_official_find(site->domain, NULL);
        return official ? ms_json_copy(official->plugin->document) : NULL;
    }
    MsJson *document = ms_json_parse(text->str, (gssize)text->len, MS_JSON_STRICT, NULL);
    ms_json_free(ms_seal_take(document));
    return document;
}

MsJson *ms_site_changes(const MsSite *site)
{
    g_autoptr(MsJson) before = last_trusted(site);
    return before ? ms_plugin_changes(before, site->plugin->document) : NULL;
}

gboolean ms_site_sign(const MsSite *site, GError **error)
{
    const MsJson *document = site->plugin->document;
    const MsProvenance local = {MS_SOURCE_LOCAL};
    g_autofree char *copy = copy_path(site);
    return ms_site_write(site->path, site->domain, document, &local, error) &&
           ms_site_write(copy, site->domain, document, &local, error);
}

gboolean ms_site_forget_signing(const MsSite *site, GError **error)
{
    g_autofree char *copy = copy_path(site);
    return ms_file_remove(copy, error);
}
