#include "os/browser-places.h"

#include "os/macos/formats.h"
#include "os/posix/process-private.h"

#define SIGNATURE_SECONDS 10

#define PROGRAM(name) name ".app/Contents/MacOS/" name
#define FOR_EVERYONE(name) "/Applications/" PROGRAM(name)
#define FOR_USER(name) "~/Applications/" PROGRAM(name)

const MsBrowserPlace ms_browser_places[] = {
    {"chrome", FOR_EVERYONE("Google Chrome")},
    {"chrome", FOR_USER("Google Chrome")},
    {"chromium", FOR_EVERYONE("Chromium")},
    {"chromium", FOR_USER("Chromium")},
    {"edge", FOR_EVERYONE("Microsoft Edge")},
    {"edge", FOR_USER("Microsoft Edge")},
    {"brave", FOR_EVERYONE("Brave Browser")},
    {"brave", FOR_USER("Brave Browser")},
    {"chrome-beta", FOR_EVERYONE("Google Chrome Beta")},
    {"chrome-dev", FOR_EVERYONE("Google Chrome Dev")},
    {"playwright", "$PLAYWRIGHT/chromium-*/chrome-mac*/" PROGRAM("*")},
    {"puppeteer", "$PUPPETEER/chrome/*/chrome-mac*/" PROGRAM("*")},
    {"headless-shell", "chrome-headless-shell"},
    {"headless-shell", "$PLAYWRIGHT/chromium_headless_shell-*/chrome-*/*headless?shell"},
    {"headless-shell", "$PUPPETEER/chrome-headless-shell/*/*/chrome-headless-shell"},
    {0},
};

const char *ms_browser_confinement(G_GNUC_UNUSED const char *program)
{
    return NULL;
}

/* The signature is read, not verified: the keychain does that before it gives a browser its key. */
char *ms_browser_signing_identity(const char *program)
{
    const char *argv[] = {"/usr/bin/codesign", "--display", "--verbose", program, NULL};
    MsToolRun run = {.argv = argv, .reads_errors = TRUE};
    g_autofree char *report = ms_process_run_tool(&run, ms_deadline_in(SIGNATURE_SECONDS));
    return report && run.status == 0 ? ms_macos_parse_team(report) : NULL;
}
