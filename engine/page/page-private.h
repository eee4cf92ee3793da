/* The state of a page, for the files of page/. Events keep it current (page.c). */
#pragma once

#include "page/page.h"

/* What the network said about a document. */
typedef struct {
    char *loader;
    int status;
    MsJson *headers;
    char *failure;      /* such as net::ERR_NAME_NOT_RESOLVED */
    gboolean untrusted; /* it came over TLS with a bad certificate */
    gboolean cached;    /* the site was not asked */
    gboolean complete;
} MsResponse;

typedef struct {
    MsPageGuard check;
    gpointer data;
} MsGuardEntry;

struct MsPage {
    MsCdp *cdp;
    const MsHost *host;
    char *frame;
    char *session;
    gboolean needs_setup;
    int setup_call; /* until it is answered, events may be lost */

    guint generation; /* rises with each new document */
    char *url;
    gboolean error_page;
    gboolean parsed; /* DOMContentLoaded has fired */
    gboolean loaded;
    MsResponse response;
    MsResponse next_response; /* of a navigation that has not arrived */
    MsDeadline leaving_until; /* the page has said that it will navigate by then */

    /* Unique context ids. A script sent to one runs in that document or not at all. */
    char *main_context;
    char *helper_context;
    gboolean keeps_helpers; /* the document outlasts the command, and others will want them */
    gboolean hears_console; /* so the Runtime domain stays on */
    const char *binding;    /* which that domain forgets when it is restarted */

    GArray *guards; /* of MsGuardEntry */
    GArray *allowed_statuses;
    gboolean accept_dialogs;
    gboolean leaves_dialogs; /* those that are not accepted stay open */
    guint dialogs_noted;
    char *last_dialog;
    gboolean refuses_downloads;
    gboolean refused_download;
    gboolean accepts_any_certificate;
};

/* Queues the calls that make the tab report its events, unless that has been done. */
void ms_page_begin_setup(MsPage *page);

/* Fails with the reason why `response`, from `url`, is no usable document. */
gboolean ms_page_check_response(const MsPage *page, const MsResponse *response, const char *url,
                                GError **error);

/* Checks the document, and learns its main context, and with `with_helpers` the isolated one. */
gboolean ms_page_enter_document(MsPage *page, gboolean with_helpers, MsDeadline deadline,
                                GError **error);

/* The steps of Runtime.evaluate: its `timeout`; its result; the RemoteObject in a result (which may
 * be NULL) unless the script threw; and the value of that. */
double ms_script_time_limit(MsDeadline deadline);
MsJson *ms_script_await(MsPage *page, int id, MsDeadline deadline, GError **error);
MsJson *ms_script_take_object(MsJson *result, GError **error);
MsJson *ms_script_take_value(MsJson *object);

/* Handles Fetch.requestPaused, which ms_page_refuse_downloads and ms_page_park turn on. */
void ms_page_judge_paused_request(MsPage *page, const MsJson *params);

const char *ms_headers_get(const MsJson *headers, const char *name);
