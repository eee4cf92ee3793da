#include "os/browser-places.h"

#include "base/file.h"

const MsBrowserPlace ms_browser_places[] = {
    {"chrome", "google-chrome-stable"},
    {"chrome", "google-chrome"},
    {"chrome", "/opt/google/chrome/google-chrome"},
    {"chromium", "chromium"},
    {"chromium", "chromium-browser"},
    {"edge", "microsoft-edge-stable"},
    {"edge", "microsoft-edge"},
    {"brave", "brave-browser"},
    {"brave", "brave"},
    {"chrome-beta", "google-chrome-beta"},
    {"chrome-dev", "google-chrome-unstable"},
    {"playwright", "$PLAYWRIGHT/chromium-*/chrome-linux*/chrome"},
    {"puppeteer", "$PUPPETEER/chrome/*/chrome-linux*/chrome"},
    {"headless-shell", "chromium-headless-shell"},
    {"headless-shell", "chrome-headless-shell"},
    {"headless-shell", "$PLAYWRIGHT/chromium_headless_shell-*/chrome-*/*headless?shell"},
    {"headless-shell", "$PUPPETEER/chrome-headless-shell/*/*/chrome-headless-shell"},
    {"chrome", "/var/lib/flatpak/exports/bin/com.google.Chrome"},
    {"chrome", "~/.local/share/flatpak/exports/bin/com.google.Chrome"},
    {"chromium", "/var/lib/flatpak/exports/bin/org.chromium.Chromium"},
    {"chromium", "~/.local/share/flatpak/exports/bin/org.chromium.Chromium"},
    {"edge", "/var/lib/flatpak/exports/bin/com.microsoft.Edge"},
    {"edge", "~/.local/share/flatpak/exports/bin/com.microsoft.Edge"},
    {"brave", "/var/lib/flatpak/exports/bin/com.brave.Browser"},
    {"brave", "~/.local/share/flatpak/exports/bin/com.brave.Browser"},
    {0},
};

const char *ms_browser_confinement(const char *program)
{
    if (strstr(program, "/flatpak/exports/bin/"))
        return "flatpak";
    if (strstr(program, "/snap/bin/"))
        return "snap";

    /* Ubuntu's chromium-browser is a script that runs the snap. */
    g_autoptr(GString) script = ms_file_read(program, 16384, NULL);
    if (!script || !g_str_has_prefix(script->str, "#!"))
        return NULL;
    if (strstr(script->str, "/snap/bin/") || strstr(script->str, "snap run"))
        return "snap";
    return strstr(script->str, "flatpak run") ? "flatpak" : NULL;
}

char *ms_browser_signing_identity(G_GNUC_UNUSED const char *program)
{
    return NULL;
}
