/* monolex-native-host: the program that a browser starts for the MonoSurf extension.
 * docs/native-host.md describes its messages. */
#include "frame.h"
#include "request.h"

#include "base/error.h"
#include "bridge/install.h"

#include <stdio.h>

static const char usage[] =
    "A browser starts this program for the MonoSurf extension; there is no need to run it.\n"
    "Connect a browser with `monosurf bridge install`, and read `monosurf docs native-host`.\n";

static gboolean write_failure(const GError *error)
{
    const char *hint = ms_error_get_hint(error);
    g_autoptr(MsJson) reply = ms_json_build(
        "{'ok':false,'error':{'code':%s,'message':%s,'hint':%s}}", ms_error_get_reason(error),
        error->message, hint ? hint : "Look for the cause with `monosurf doctor`");
    return ms_frame_write(reply);
}

static gboolean answer(const GString *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsSecretJson) request =
        ms_json_parse(text->str, (gssize)text->len, MS_JSON_STRICT, &error);
    g_autoptr(MsJson) reply = request ? ms_request_answer(request, &error) : NULL;
    return reply ? ms_frame_write(reply) : write_failure(error);
}

static gboolean serve(const char *caller, GError **error)
{
    if (!g_str_equal(caller, MS_EXTENSION_ORIGIN))
        return ms_fail(error, MS_ERROR_REFUSED, "wrong_caller",
                       "only the MonoSurf extension, " MS_EXTENSION_ORIGIN ", may call this host");
    for (;;) {
        g_autoptr(MsSecretBuffer) text = ms_frame_read(error);
        if (!text || !answer(text))
            return !*error;
    }
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        fputs(usage, stderr);
        return MS_ERROR_USAGE;
    }
    if (g_str_equal(argv[1], "--help"))
        return fputs(usage, stdout) < 0;
    if (g_str_equal(argv[1], "--version"))
        return puts(MS_NATIVE_HOST_PROGRAM " " MS_VERSION) < 0;

    g_autofree char *home = ms_bridge_home_of(argv[0]);
    if (home)
        g_setenv("MONOSURF_HOME", home, FALSE);

    g_autoptr(GError) error = NULL;
    if (serve(argv[1], &error))
        return 0;
    write_failure(error);
    return (int)ms_error_get_code(error);
}
