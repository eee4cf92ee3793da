#include "os/browser-places.h"

#include "os/library.h"
#include "os/windows/win32.h"

#include <softpub.h>

#define TRUST_FUNCTIONS(X)                                                                         \
    X(WinVerifyTrust) X(WTHelperGetProvSignerFromChain) X(WTHelperProvDataFromStateData)
MS_LAZY_LIBRARY(trust, "wintrust.dll", TRUST_FUNCTIONS)

#define CERTIFICATE_FUNCTIONS(X) X(CertGetNameStringW)
MS_LAZY_LIBRARY(certificates, "crypt32.dll", CERTIFICATE_FUNCTIONS)

/* The name, which unlike the certificate stays the same from year to year. */
static char *signer_name(HANDLE state)
{
    CRYPT_PROVIDER_DATA *findings = trust.WTHelperProvDataFromStateData(state);
    CRYPT_PROVIDER_SGNR *signer =
        findings ? trust.WTHelperGetProvSignerFromChain(findings, 0, FALSE, 0) : NULL;
    /* Wine's WinVerifyTrust passes a chain that ends in an unknown root. */
    DWORD unrooted = CERT_TRUST_IS_UNTRUSTED_ROOT | CERT_TRUST_IS_PARTIAL_CHAIN;
    if (!signer || signer->csCertChain == 0 || !signer->pChainContext ||
        (signer->pChainContext->TrustStatus.dwErrorStatus & unrooted))
        return NULL;
    WCHAR name[256];
    certificates.CertGetNameStringW(signer->pasCertChain[0].pCert, CERT_NAME_SIMPLE_DISPLAY_TYPE, 0,
                                    NULL, name, G_N_ELEMENTS(name));
    return ms_from_wide(name);
}

/* Only a signature that holds, and that the system trusts, names anybody. Revocation is not
 * checked, so that a profile starts without the network. */
char *ms_browser_signing_identity(const char *program)
{
    if (!trust_load(NULL) || !certificates_load(NULL))
        return NULL;
    g_autofree WCHAR *path = ms_to_wide(program);
    WINTRUST_FILE_INFO file = {.cbStruct = sizeof file, .pcwszFilePath = path};
    WINTRUST_DATA request = {
        .cbStruct = sizeof request,
        .dwUIChoice = WTD_UI_NONE,
        .fdwRevocationChecks = WTD_REVOKE_NONE,
        .dwUnionChoice = WTD_CHOICE_FILE,
        .pFile = &file,
        .dwStateAction = WTD_STATEACTION_VERIFY,
        .dwProvFlags = WTD_CACHE_ONLY_URL_RETRIEVAL,
    };
    GUID policy = WINTRUST_ACTION_GENERIC_VERIFY_V2;
    gboolean trusted = trust.WinVerifyTrust(INVALID_HANDLE_VALUE, &policy, &request) == 0;
    char *name = trusted ? signer_name(request.hWVTStateData) : NULL;
    request.dwStateAction = WTD_STATEACTION_CLOSE;
    trust.WinVerifyTrust(INVALID_HANDLE_VALUE, &policy, &request);
    return name;
}
