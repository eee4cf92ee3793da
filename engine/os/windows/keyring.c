/* A secret is sealed to the account by DPAPI, and kept in the user's part of the registry. */
#include "os/keyring.h"

#include "base/error.h"
#include "os/library.h"
#include "os/windows/registry.h"

#include <wincrypt.h>

#define KEYS "Software\\Monolex\\MonoSurf\\Keys"

#define FUNCTIONS(X) X(CryptProtectData) X(CryptUnprotectData)
MS_LAZY_LIBRARY(dpapi, "crypt32.dll", FUNCTIONS)

static DATA_BLOB blob_of(const char *text)
{
    return (DATA_BLOB){strlen(text), (BYTE *)text};
}

static gboolean recast(GError **error)
{
    ms_error_recast(error, MS_ERROR_FAILED, "keyring");
    return FALSE;
}

MsSecret *ms_keyring_read(const char *name, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) stored = ms_registry_read_bytes(KEYS, name, &cause);
    if (!stored || !dpapi_load(&cause)) {
        ms_error_set(error, MS_ERROR_FAILED,
                     ms_error_is(cause, "not_found") ? "not_found" : "keyring", "%s",
                     cause->message);
        return NULL;
    }
    DATA_BLOB sealed = {g_bytes_get_size(stored), (BYTE *)g_bytes_get_data(stored, NULL)};
    DATA_BLOB binding = blob_of(name);
    DATA_BLOB plain = {0};
    if (!dpapi.CryptUnprotectData(&sealed, NULL, &binding, NULL, NULL, CRYPTPROTECT_UI_FORBIDDEN,
                                  &plain)) {
        ms_fail_win32(error, GetLastError(), "keyring", "Windows cannot unseal it");
        ms_error_set_hint(error,
                          "Sign in to Windows with your password. If that was reset, the key is "
                          "lost: delete the value %s from HKEY_CURRENT_USER\\" KEYS,
                          name);
        return NULL;
    }
    MsSecret *secret = g_strndup((const char *)plain.pbData, plain.cbData);
    SecureZeroMemory(plain.pbData, plain.cbData);
    LocalFree(plain.pbData);
    return secret;
}

gboolean ms_keyring_write(const char *name, const char *label, const char *secret, GError **error)
{
    if (!dpapi_load(error))
        return recast(error);
    g_autofree WCHAR *description = ms_to_wide(label);
    DATA_BLOB plain = blob_of(secret);
    DATA_BLOB binding = blob_of(name);
    DATA_BLOB sealed = {0};
    if (!dpapi.CryptProtectData(&plain, description, &binding, NULL, NULL,
                                CRYPTPROTECT_UI_FORBIDDEN, &sealed))
        return ms_fail_win32(error, GetLastError(), "keyring", "Windows cannot seal the key");
    g_auto(MsLocalMemory) bytes = sealed.pbData;
    return ms_registry_write_bytes(KEYS, name, bytes, sealed.cbData, error) || recast(error);
}
