#include "page/capture.h"

#include "base/error.h"
#include "page/page-private.h"

/* Past this Chromium runs out of memory for tiles, and leaves parts of the picture blank. */
#define MAX_PIXELS (104.0 * 1000 * 1000)

static int longest_side(const char *format)
{
    return g_str_equal(format, "webp") ? 16383 : g_str_equal(format, "jpeg") ? 65500 : 100000;
}

const char *ms_screenshot_format(const char *path, GError **error)
{
    static const char *const others[] = {".avif", ".bmp", ".gif",  ".heic", ".pdf",
                                         ".svg",  ".tif", ".tiff", NULL};
    g_autofree char *name = g_ascii_strdown(path, -1);
    const char *extension = strrchr(name, '.');
    if (extension && g_strv_contains(others, extension)) {
        ms_error_set(error, MS_ERROR_USAGE, "usage", "a screenshot cannot be a %s file", extension);
        ms_error_set_hint(error, "Name it .png, .jpg or .webp");
        return NULL;
    }
    if (g_str_has_suffix(name, ".jpg") || g_str_has_suffix(name, ".jpeg"))
        return "jpeg";
    return g_str_has_suffix(name, ".webp") ? "webp" : "png";
}

static GBytes *await_data(MsPage *page, int id, const char *what, MsDeadline deadline,
                          GError **error)
{
    g_autoptr(MsJson) result = ms_cdp_await(page->cdp, id, deadline, error);
    const char *encoded = ms_json_get_string(result, "data");
    if (result && (!encoded || !*encoded))
        ms_error_set(error, MS_ERROR_FAILED, "failed", "the browser returned nothing");
    if (!encoded || !*encoded) {
        g_prefix_error(error, "cannot make the %s: ", what);
        return NULL;
    }
    /* The picture could be of a page that arrived meanwhile. */
    if (!ms_page_check(page, error))
        return NULL;
    gsize size = 0;
    guchar *data = g_base64_decode(encoded, &size);
    return g_bytes_new_take(data, size);
}

static MsJson *whole_page(MsPage *page, const char *format, MsDeadline deadline, GError **error)
{
    g_autoptr(MsJson) metrics =
        ms_cdp_call(page->cdp, page->session, deadline, error, "Page.getLayoutMetrics", "{}");
    if (!metrics)
        return NULL;
    const MsJson *size = ms_json_get(metrics, "cssContentSize");
    double width = MAX(ms_json_get_number(size, "width", 1), 1);
    double height = MAX(ms_json_get_number(size, "height", 1), 1);
    double scale = ms_json_get_number(ms_json_get(metrics, "contentSize"), "width", width) / width;

    double side = longest_side(format) / scale;
    int shown_width = (int)MIN(width, side);
    int shown_height = (int)MIN(MIN(height, side), MAX_PIXELS / scale / scale / shown_width);
    if (shown_width < (int)width || shown_height < (int)height)
        ms_host_note(page->host,
                     "the page is %d x %d px, so the screenshot is cut to the top %d x %d",
                     (int)width, (int)height, shown_width, shown_height);
    return ms_json_build("{'x':0,'y':0,'width':%d,'height':%d,'scale':1}", shown_width,
                         shown_height);
}

GBytes *ms_page_screenshot(MsPage *page, const char *format, gboolean full_page,
                           MsDeadline deadline, GError **error)
{
    g_autoptr(MsJson) params = ms_json_build(
        "{'format':%s,'optimizeForSpeed':true,'captureBeyondViewport':%i}", format, full_page);
    if (full_page) {
        MsJson *clip = whole_page(page, format, deadline, error);
        if (!clip)
            return NULL;
        ms_json_set(params, "clip", clip);
    }
    int id = ms_cdp_send(page->cdp, page->session, "Page.captureScreenshot", "%p", params);
    return await_data(page, id, "screenshot", deadline, error);
}

GBytes *ms_page_pdf(MsPage *page, MsDeadline deadline, GError **error)
{
    int id = ms_cdp_send(page->cdp, page->session, "Page.printToPDF",
                         "{'printBackground':true,'preferCSSPageSize':true}");
    return await_data(page, id, "PDF", deadline, error);
}
