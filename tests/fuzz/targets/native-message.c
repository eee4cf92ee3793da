/* An input is one message if it begins with a brace, and otherwise a stream of frames. A bridge is
 * armed for a.test, and another for any site. */
#include "fuzz.h"

#include "base/file.h"
#include "bridge/arming.h"
#include "native-host/frame.h"
#include "native-host/request.h"
#include "store/home.h"
#include "store/snapshot.h"

#include <stdio.h>
#include <unistd.h>

#define SYNC                                                                                       \
    "{'version':1,'type':'import','host':'a.test',"                                                \
    "'cookies':[{'name':'a','value':'b','domain':'a.test'}]}"

static MsStore *store;
static MsProfile *profile;

/* The linker puts these in place of the engine's. Opening the store and reading every bundled
 * plugin would take most of each input's time. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
MsStore *__real_ms_store_open(GError **error);
MsStore *__wrap_ms_store_open(GError **error);
void __wrap_ms_store_close(MsStore *closed);
GStrv __wrap_ms_site_domains(void);

MsStore *__wrap_ms_store_open(GError **error)
{
    return store ? store : __real_ms_store_open(error);
}

void __wrap_ms_store_close(G_GNUC_UNUSED MsStore *closed)
{
}

GStrv __wrap_ms_site_domains(void)
{
    return g_new0(char *, 1);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* As the popup does, unless the input has a target of its own. */
static void add_target(MsJson *request)
{
    if (!ms_json_get(request, "cookies") || ms_json_get(request, "target"))
        return;
    g_autoptr(MsJson) question =
        ms_json_build("{'version':1,'type':'status','host':%p}", ms_json_get(request, "host"));
    g_autoptr(MsJson) status = ms_request_answer(question, NULL);
    if (status)
        ms_json_set(request, "target", ms_json_take(status, "target"));
}

/* The store holds what the reply says, and that is the site's own. */
static void check_stored(const MsJson *stored)
{
    g_autoptr(MsSnapshot) snapshot = NULL;
    const char *site = ms_json_get_string(stored, "site");
    g_assert_true(ms_snapshot_find(store, profile, site, &snapshot, NULL) && snapshot);
    g_autoptr(GPtrArray) cookies = ms_snapshot_open(store, profile, snapshot, NULL);
    g_assert_true(cookies && cookies->len == (guint)ms_json_get_number(stored, "cookies", 0));
    for (guint i = 0; i < cookies->len; i++)
        g_assert_true(ms_scope_has_cookie(snapshot->scope, cookies->pdata[i]));
}

/* Returns whether it stored a login. The bridges are new each time, since nobody answers their
 * doors, and so that an input that fails does so by itself. */
static gboolean answer(MsJson *request)
{
    g_assert_true(ms_store_run(store, NULL, "DELETE FROM sqlite_sequence", ""));
    g_autoptr(MsBridge) for_one = ms_bridge_arm(store, profile, "a.test", 0, NULL);
    g_autoptr(MsBridge) for_any = ms_bridge_arm(store, profile, NULL, 0, NULL);
    g_assert_true(for_one && for_any);

    add_target(request);
    g_autoptr(GError) error = NULL;
    g_autoptr(MsJson) reply = ms_request_answer(request, &error);
    g_assert_true(!reply != !error);
    const MsJson *stored = ms_json_get(reply, "stored");
    if (stored)
        check_stored(stored);
    g_autoptr(MsJson) saved = ms_store_query(store, NULL, "DELETE FROM snapshots RETURNING id", "");
    g_assert_true(saved && !ms_json_first(saved) == !stored);
    g_assert_true(!stored || (ms_store_run(store, NULL, "DELETE FROM grants", "") &&
                              ms_store_run(store, NULL, "DELETE FROM audit", "")));
    return stored != NULL;
}

static void answer_text(const char *text, gsize length)
{
    g_autoptr(MsSecretJson) request = ms_json_parse(text, (gssize)length, MS_JSON_STRICT, NULL);
    if (request)
        answer(request);
}

static void answer_frames(const char *text, gsize length)
{
    /* Megabytes that are announced and never sent cost much time, and reach no other code. */
    if (length > 3 && text[2] && !text[3])
        return;
    g_assert_cmpint(pwrite(STDIN_FILENO, text, length, 0), ==, length);
    g_assert_no_errno(ftruncate(STDIN_FILENO, (off_t)length));
    lseek(STDIN_FILENO, 0, SEEK_SET);
    for (MsSecretBuffer *frame; (frame = ms_frame_read(NULL));) {
        g_autoptr(MsSecretBuffer) owned = frame;
        answer_text(owned->str, owned->len);
    }
}

/* In a folder of its own and with no keyring, whoever runs it. */
static void set_up(void)
{
    g_autofree char *home = ms_home_path("fuzz", NULL);
    g_setenv("MONOSURF_HOME", home, TRUE);
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
    g_autofree char *path = ms_home_path("monosurf.db", NULL);
    g_assert_true(ms_file_remove(path, NULL));
    store = ms_fuzz_hasten(ms_store_open(NULL));
    profile = ms_profile_create(store, &(MsProfile){.name = "work"}, NULL);
    dup2(fileno(tmpfile()), STDIN_FILENO);

    g_autoptr(MsJson) sync = ms_json_build(SYNC);
    g_assert_true(answer(sync));
}

void ms_fuzz(const char *text, gsize length)
{
    if (!store)
        set_up();
    if (text[0] == '{')
        answer_text(text, length);
    else
        answer_frames(text, length);
}
