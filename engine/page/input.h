/* Acting on a page. Targets are locators (page/locator.h). One that never appears is
 * MS_ERROR_TIMEOUT; one that stays ambiguous, hidden, covered, disabled or read-only is
 * MS_ERROR_CHECK, with that as the reason. `error` must not be NULL. */
#pragma once

#include "page/page.h"

/* How long a target that exists gets to become usable. */
#define MS_USABLE_SECONDS 3.0

typedef enum {
    MS_CLICK_SCRIPT, /* element.click() on the first match, seen or not */
    MS_CLICK_MOUSE,  /* real input, on the one match that a person could click */
} MsClickKind;

typedef enum {
    MS_INPUT_INSERT, /* real input, as from an input method */
    MS_INPUT_PASTE,  /* a paste event, which leaves the clipboard alone */
} MsInputMethod;

/* Waits until the target could be clicked, and does not click. */
gboolean ms_page_aim(MsPage *page, const MsJson *target, MsClickKind kind, MsDeadline deadline,
                     GError **error);

/* Clicks at most once. Whatever the outcome, `acted` is set if a click may have reached something
 * other than a text box. */
gboolean ms_page_click(MsPage *page, const MsJson *target, MsClickKind kind, MsDeadline deadline,
                       gboolean *acted, GError **error);

/* Replaces the text of the box `target`, or with none, adds to the box that has the focus; then
 * reads it back. A line break never submits. */
gboolean ms_page_type(MsPage *page, const MsJson *target, const char *text, MsInputMethod method,
                      MsDeadline deadline, GError **error);

/* Fails unless each box in this document that was typed into still holds its text. */
gboolean ms_page_check_typed(MsPage *page, MsDeadline deadline, GError **error);

/* Replaces the error by the one for a helper's `refusal` of the target `name`: {reason, detail}. */
gboolean ms_input_fail_refused(const char *name, const MsJson *refusal, GError **error);

/* The `force` of an Input.dispatchMouseEvent of that type. The browser's default is no pressure,
 * which pages take for a screen reader's click. */
double ms_input_mouse_force(const char *type);
