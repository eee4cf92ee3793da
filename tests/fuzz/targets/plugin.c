#include "fuzz.h"

#include "plugin/args.h"
#include "plugin/changes.h"
#include "plugin/origin.h"
#include "plugin/seal.h"

static void check_seal(MsJson *document)
{
    static const MsSigningKey key;
    g_autoptr(MsJson) seal = ms_seal_take(document);
    g_autofree char *checksum = ms_seal_checksum(document);
    g_assert_cmpint(ms_seal_verify(seal, "a.test", checksum, &key), !=, MS_SEAL_OK);

    /* The layout of a file is no part of what is signed. */
    g_autofree char *pretty = ms_json_print(document, MS_JSON_PRETTY);
    g_autoptr(MsJson) again = ms_json_parse(pretty, -1, MS_JSON_STRICT, NULL);
    g_autofree char *same = ms_seal_checksum(again);
    g_assert_cmpstr(checksum, ==, same);
    ms_json_free(ms_plugin_changes(seal, document));
}

void ms_fuzz(const char *text, gsize length)
{
    MsJson *document = ms_json_parse(text, (gssize)length, MS_JSON_STRICT, NULL);
    if (!document)
        return;
    check_seal(document);
    g_autoptr(GError) error = NULL;
    g_autoptr(MsPlugin) plugin = ms_plugin_new("a.test", document, &error);
    g_assert_true(!plugin != !error);

    g_autoptr(MsJson) given = ms_json_build("{'query':'a b','id':'7','text':'@b.test/'}");
    for (guint i = 0; plugin && i < plugin->commands->len; i++) {
        const MsPluginCommand *command = plugin->commands->pdata[i];
        g_autoptr(GError) cause = NULL;
        g_autoptr(MsJson) values = ms_args_complete(command, given, &cause);
        g_autofree char *url =
            values ? ms_plugin_command_url(plugin, command, values, &cause) : NULL;
        g_assert_true(!url || ms_plugin_check_origin(plugin, url, NULL));
    }
}
