/* A step's actions on a target (page/step/target.h). Each is done at most once, and leaves in `aim`
 * what it was done to. What follows from it is for ms_step_settle. */
#pragma once

#include "page/step/target.h"

/* `clicks` is 2 for a double click. */
gboolean ms_step_click(MsStep *step, const char *target, int clicks, MsAim *aim, GError **error);
gboolean ms_step_hover(MsStep *step, const char *target, MsAim *aim, GError **error);

/* `key` is from page/step/keys.h. The target may be NULL. */
gboolean ms_step_press(MsStep *step, const char *target, const MsJson *key, MsAim *aim,
                       GError **error);

/* The rest read back what they did. If the page leaves first, that is MS_ERROR_UNPROVEN. */

/* Replaces a box's text. A line break never submits. */
gboolean ms_step_fill(MsStep *step, const char *target, const char *text, MsAim *aim,
                      GError **error);

/* Types key by key: at the end of the target, or with none, at the caret. */
gboolean ms_step_type(MsStep *step, const char *target, const char *text, MsAim *aim,
                      GError **error);

/* `options` is an array of labels or values. */
gboolean ms_step_select(MsStep *step, const char *target, const MsJson *options, MsAim *aim,
                        GError **error);

/* Clicks only if the control is not as wanted. */
gboolean ms_step_check(MsStep *step, const char *target, gboolean wanted, MsAim *aim,
                       GError **error);
