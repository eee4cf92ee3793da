#include "os/windows/account.h"

#include <sddl.h>

typedef union {
    TOKEN_USER token;
    BYTE room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
} User;

static PSID user_of(HANDLE process, User *user)
{
    g_auto(MsHandle) token = NULL;
    DWORD size = 0;
    return OpenProcessToken(process, TOKEN_QUERY, &token) &&
                   GetTokenInformation(token, TokenUser, user, sizeof *user, &size)
               ? user->token.User.Sid
               : NULL;
}

gboolean ms_account_is(PSID sid)
{
    User user;
    PSID own = user_of(GetCurrentProcess(), &user);
    return sid && own && EqualSid(sid, own);
}

gboolean ms_account_runs(HANDLE process)
{
    User user;
    return ms_account_is(user_of(process, &user));
}

MsLocalMemory ms_account_only(void)
{
    User user;
    g_auto(MsLocalMemory) sid = NULL;
    PSECURITY_DESCRIPTOR descriptor = NULL;
    if (ConvertSidToStringSidA(user_of(GetCurrentProcess(), &user), (char **)&sid)) {
        g_autofree char *rules =
            g_strdup_printf("O:%sD:P(A;OICI;FA;;;%s)(A;OICI;FA;;;SY)", (char *)sid, (char *)sid);
        ConvertStringSecurityDescriptorToSecurityDescriptorA(rules, SDDL_REVISION_1, &descriptor,
                                                             NULL);
    }
    /* No descriptor would mean the default access. */
    if (!descriptor)
        g_error("cannot tell which account this is");
    return descriptor;
}
