/* One command's work in a tab that outlasts it, and what the page does meanwhile. The connection
 * speaks keeper/protocol.h. `error` must not be NULL, here and in the other headers of steps. */
#pragma once

#include "page/evidence/passwords.h"
#include "page/page.h"
#include "page/traffic.h"

/* What keeps an agent to the sites that it was granted. All NULL for anybody else. */
typedef struct {
    MsPageGuard check;
    gboolean (*may_read)(const char *url, gpointer data);
    void (*acted)(gpointer data); /* seeing where an action led takes less leave than the action */
    gpointer data;
} MsWarden;

typedef struct {
    MsCdp *cdp;
    MsPage *page;
    MsDeadline deadline;
    gboolean patient; /* a target that is there but unfit gets until then too */
    MsWarden warden;
    int next_ref;
    GPtrArray *frames;      /* those that page/step/frame.h has entered */
    MsPasswords *passwords; /* those that the session's steps have entered */
    char *new_password;     /* the one that this step has */

    /* What the page did, as objects with an "event": navigated {url, title}, dialog {type, message,
     * open}, new_tab {tab}, download {name}, file_chooser, request_failed {status}, closed. */
    MsJson *news;
    char *dialog_url;         /* of the frame whose dialog is open now */
    char *dialog;             /* that dialog, in words */
    char *dialog_default;     /* the answer that a prompt offers */
    gboolean stops_at_dialog; /* one that opens ends the wait that is under way */

    /* From ms_step_begin_action on. */
    MsTraffic *traffic;
    guint generation;
    char *url;
    gboolean loading;                            /* the tab is on its way to another document */
    char *leaving_frame;                         /* has asked for one */
    gboolean frame_has_content;                  /* which has not become its document */
    MsDeadline frame_due, tab_due, download_due; /* how long each is worth waiting for */
    gboolean crashed, closed;
} MsStep;

/* Takes over the page. Until a dialog that the page opens is answered, its scripts fail with the
 * reason "dialog_open". */
MsStep *ms_step_new(MsPage *page, MsWarden warden, int next_ref, MsDeadline deadline);
void ms_step_free(MsStep *step);

/* Puts one of the step's pages, its own or a frame's, under the dialog rule and the warden. */
void ms_step_take_in(MsStep *step, MsPage *page);

gboolean ms_step_may_read(const MsStep *step, const char *url);

/* Masks an address, or a tab's title, since a page that has none goes by its address. NULL stays
 * NULL. */
char *ms_step_mask(const MsStep *step, const char *url);

/* Masks the page's own address wherever it stands in `text`: a link to a fragment repeats it. */
void ms_step_mask_links(const MsStep *step, const MsPage *page, GString *text);

/* Takes note of the refs that a helper's answer says it has given. */
void ms_step_count_refs(MsStep *step, const MsJson *answer);

/* Calls the browser in the tab's own session. */
#define ms_step_call(step, error, ...)                                                             \
    ms_step_succeeded(ms_cdp_call((step)->cdp, ms_page_session((step)->page), (step)->deadline,    \
                                  error, __VA_ARGS__))

/* Frees a call's result, and says whether there was one. */
gboolean ms_step_succeeded(MsJson *result);

/* Call it just before anything is done that the page may answer. */
void ms_step_begin_action(MsStep *step);

/* Clears the error and returns TRUE if it only says that the page has answered the action in a way
 * that ends all scripts: it left, closed, or opened a dialog. */
gboolean ms_step_was_overtaken(const MsStep *step, GError **error);

/* Waits for what the action has set off, and adds it to the news. */
gboolean ms_step_settle(MsStep *step, GError **error);
