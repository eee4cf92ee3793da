/* A step's target: a ref such as @12, a CSS selector, ROLE=NAME, label=NAME, text=WHOLE or
 * contains=PART. It is sought in frames from other origins if the page itself shows none. */
#pragma once

#include "page/script.h"
#include "page/step/frame.h"

typedef enum {
    MS_NEED_ANY,     /* one or more that are visible */
    MS_NEED_PRESENT, /* just one, seen or not */
    MS_NEED_SHOWN,
    MS_NEED_MOUSE, /* enabled, at rest and not covered */
    MS_NEED_KEYS,  /* it is given the focus, here and for the next three */
    MS_NEED_MORE_TEXT,
    MS_NEED_NEW_TEXT,
    MS_NEED_CHOICE,
    MS_NEED_ENABLED, /* seen or not */
} MsNeed;

/* The element that helpers know as the aimed one. It lasts until the next aim. */
typedef struct {
    const MsFrame *frame;
    MsPage *page;
    char *context; /* of its document */
    MsJson *facts; /* {name, checked, takesFiles}; {x, y} in the tab; for text {oneLine, picked} */
} MsAim;

void ms_aim_clear(MsAim *aim);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsAim, ms_aim_clear)

/* Fails, with the reason "stale_document", once the element's document has gone. */
gboolean ms_aim_check(const MsAim *aim, GError **error);

/* As ms_page_call, in the element's document or not at all. */
#define ms_aim_call(aim, deadline, error, ...)                                                     \
    (ms_aim_check(aim, error) ? ms_page_call((aim)->page, deadline, error, __VA_ARGS__) : NULL)

/* Such as `button "Save"`; NULL before an aim has succeeded. */
const char *ms_aim_name(const MsAim *aim);

/* Waits until the target meets the need; a NULL target is what has the focus. One that never
 * appears is MS_ERROR_TIMEOUT. One that stays unfit, and a stale ref, are MS_ERROR_CHECK. */
gboolean ms_step_aim(MsStep *step, const char *target, MsNeed need, MsAim *aim, GError **error);

/* Waits until nothing that is visible matches. */
gboolean ms_step_await_gone(MsStep *step, const char *target, GError **error);
