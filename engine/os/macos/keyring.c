/* The login keychain, through Apple's `security` tool. An item trusts only the program that made
 * it, so with the framework's calls the native host, the tray and each new release would prompt. */
#include "os/keyring.h"

#include "base/error.h"
#include "os/library.h"
#include "os/macos/formats.h"
#include "os/posix/process-private.h"

#define TOOL "/usr/bin/security"
#define TOOL_SECONDS 30
#define SERVICE "ai.monolex.monosurf"

/* From the Security framework's SecKeychain.h and SecBase.h. */
gint32 SecKeychainGetStatus(void *keychain, guint32 *status);
#define STATUS_UNLOCKED 1
#define NO_SUCH_KEYCHAIN (-25294)
#define NO_DEFAULT_KEYCHAIN (-25307)
#define ITEM_NOT_FOUND (-25300)
#define INTERACTION_NOT_ALLOWED (-25308)

#define FUNCTIONS(X) X(SecKeychainGetStatus)
MS_LAZY_LIBRARY(security, "/System/Library/Frameworks/Security.framework/Security", FUNCTIONS)

static gboolean fail_locked(GError **error)
{
    ms_error_set(error, MS_ERROR_FAILED, "keyring_locked", "the login keychain is locked");
    return ms_hint(error, "Unlock it with `security unlock-keychain`, and try again");
}

/* The tool would prompt for a locked keychain. */
static gboolean check_unlocked(GError **error)
{
    if (!security_load(error))
        return FALSE;
    guint32 status = 0;
    gint32 result = security.SecKeychainGetStatus(NULL, &status);
    if (result == NO_SUCH_KEYCHAIN || result == NO_DEFAULT_KEYCHAIN)
        return ms_fail(error, MS_ERROR_FAILED, "no_keyring", "this account has no keychain");
    if (result != 0)
        return ms_fail(error, MS_ERROR_FAILED, "keyring", "the keychain failed with error %d",
                       result);
    return (status & STATUS_UNLOCKED) || fail_locked(error);
}

/* The tool exits with the low byte of the framework's error. */
static MsSecret *run_tool(MsToolRun *run, GError **error)
{
    if (!check_unlocked(error))
        return NULL;
    g_autoptr(MsSecret) printed = ms_process_run_tool(run, ms_deadline_in(TOOL_SECONDS));
    if (!printed)
        ms_error_set(error, MS_ERROR_FAILED, "keyring", "the keychain did not answer");
    else if (run->status == (guint8)ITEM_NOT_FOUND)
        ms_error_set(error, MS_ERROR_FAILED, "not_found", "it is not in the keychain");
    else if (run->status == (guint8)INTERACTION_NOT_ALLOWED)
        fail_locked(error);
    else if (run->status != 0)
        ms_error_set(error, MS_ERROR_FAILED, "keyring", TOOL " ended with status %d", run->status);
    else
        return g_steal_pointer(&printed);
    return NULL;
}

MsSecret *ms_keyring_read(const char *name, GError **error)
{
    const char *argv[] = {TOOL, "find-generic-password", "-s", SERVICE, "-a", name, "-w", NULL};
    MsSecret *secret = run_tool(&(MsToolRun){.argv = argv}, error);
    return secret ? g_strchomp(secret) : NULL;
}

/* The command goes in on standard input, since arguments are there for others to see. */
gboolean ms_keyring_write(const char *name, const char *label, const char *secret, GError **error)
{
    g_autoptr(MsSecret) line = ms_macos_security_line((const char *[]){
        "add-generic-password", "-U", "-s", SERVICE, "-a", name, "-l", label, "-w", secret, NULL});
    if (!line)
        return ms_fail(error, MS_ERROR_FAILED, "keyring", "the keychain cannot take that text");
    MsToolRun run = {.argv = (const char *[]){TOOL, "-i", NULL}, .input = line};
    g_autoptr(MsSecret) printed = run_tool(&run, error);
    g_autoptr(MsSecret) stored = printed ? ms_keyring_read(name, error) : NULL;
    return stored && (g_str_equal(stored, secret) || ms_fail(error, MS_ERROR_FAILED, "keyring",
                                                             "the keychain did not keep the key"));
}
