#include "os/system.h"

#include "base/error.h"
#include "os/windows/account.h"

#include <aclapi.h>
#include <shlobj.h>

static gpointer find_data_folder(G_GNUC_UNUSED gpointer data)
{
    WCHAR folder[MAX_PATH];
    return SUCCEEDED(SHGetFolderPathW(NULL, CSIDL_LOCAL_APPDATA, NULL, SHGFP_TYPE_CURRENT, folder))
               ? ms_from_wide(folder)
               : g_strdup(g_get_user_data_dir());
}

/* GLib's own answer follows XDG_DATA_HOME, which one shell may set and a browser would not. */
const char *ms_system_data_folder(void)
{
    static GOnce folder = G_ONCE_INIT;
    return g_once(&folder, find_data_folder, NULL);
}

const char *ms_system_scratch_folder(void)
{
    return g_get_tmp_dir();
}

char *ms_system_program_path(const char *name)
{
    g_autofree char *folder = ms_module_folder((const void *)ms_system_program_path);
    return g_strconcat(folder, G_DIR_SEPARATOR_S, name, MS_PROGRAM_SUFFIX, NULL);
}

/* Chromium keeps its sandbox for an administrator. */
gboolean ms_system_is_root(void)
{
    return FALSE;
}

void ms_system_release_memory(void)
{
    HeapCompact(GetProcessHeap(), 0);
}

/* A service or an SSH session has a desktop that nobody sees. */
gboolean ms_system_has_display(void)
{
    USEROBJECTFLAGS station;
    return GetUserObjectInformationW(GetProcessWindowStation(), UOI_FLAGS, &station, sizeof station,
                                     NULL) &&
           (station.dwFlags & WSF_VISIBLE);
}

/* What an elevated program makes belongs to the administrators. */
static gboolean is_trusted_owner(PSID owner)
{
    return ms_account_is(owner) || (owner && IsWellKnownSid(owner, WinBuiltinAdministratorsSid));
}

static gboolean admits_others(ACL *rules)
{
    ACCESS_ALLOWED_ACE *rule = NULL;
    for (DWORD i = 0; rules && GetAce(rules, i, (void **)&rule); i++)
        if (rule->Header.AceType != ACCESS_ALLOWED_ACE_TYPE ||
            !(ms_account_is(&rule->SidStart) || IsWellKnownSid(&rule->SidStart, WinLocalSystemSid)))
            return TRUE;
    return !rules;
}

/* This also reaches all that the folder holds. */
static DWORD shut_out_others(WCHAR *folder)
{
    g_auto(MsLocalMemory) descriptor = ms_account_only();
    BOOL present = FALSE;
    BOOL defaulted = FALSE;
    ACL *rules = NULL;
    if (!GetSecurityDescriptorDacl(descriptor, &present, &rules, &defaulted))
        return GetLastError();
    return SetNamedSecurityInfoW(folder, SE_FILE_OBJECT,
                                 DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION,
                                 NULL, NULL, rules, NULL);
}

gboolean ms_system_make_private(const char *folder, GError **error)
{
    g_autofree WCHAR *name = ms_to_wide(folder);
    g_auto(MsLocalMemory) descriptor = NULL;
    PSID owner = NULL;
    ACL *rules = NULL;
    DWORD cause = GetNamedSecurityInfoW(name, SE_FILE_OBJECT,
                                        OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION,
                                        &owner, NULL, &rules, NULL, &descriptor);
    if (!cause && !is_trusted_owner(owner))
        return ms_fail(error, MS_ERROR_FAILED, "foreign_folder", "%s belongs to another account",
                       folder);
    if (!cause && admits_others(rules))
        cause = shut_out_others(name);
    return !cause || ms_fail_win32(error, cause, "unwritable", "cannot make %s private", folder);
}
