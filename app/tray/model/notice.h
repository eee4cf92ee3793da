/* What the person should know or decide. The menu, the window and the desktop's notifications all
 * show the same list. */
#pragma once

#include <gio/gio.h>

/* Something that the person can ask for. Either argument may be NULL where it has no meaning. */
typedef void MsTrayAction(const char *profile, const char *domain);

typedef enum {
    MS_NOTICE_DONE, /* needs no attention, and goes by itself */
    MS_NOTICE_OFFER,
    MS_NOTICE_FAILURE,
} MsNoticeKind;

typedef struct {
    MsNoticeKind kind;
    /* Notices with one title are one notice. It holds no text from a page. */
    const char *title;
    const char *detail;
    const char *profile;
    const char *domain;
    /* The way forward, if there is one. The label is static. */
    const char *button;
    MsTrayAction *action;
    /* Whether it has been dealt with some other way; NULL if there is no telling. */
    gboolean (*is_settled)(const char *profile, const char *domain);
} MsNotice;

/* Notifications go out through `application`; a click on one that has no action calls `show`. */
void ms_notices_start(GApplication *application, MsTrayAction *show);

/* Copies the notice. `notify` also sends a notification, unless the notice is a repeat. */
void ms_notice_post(const MsNotice *notice, gboolean notify);

void ms_notice_withdraw(const char *title);

/* These two take a title, as an MsTrayAction's first argument, so that a control can be bound to
 * them. An offer that is dismissed does not come back for a while. */
MsTrayAction ms_notice_follow;
MsTrayAction ms_notice_dismiss;

/* Of MsNotice, newest first. */
const GList *ms_notices(void);

/* Takes the notifications off the desktop. */
void ms_notices_end(void);
