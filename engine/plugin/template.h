/* Text with {name} in it: URLs, typed text and displays. Other braces are ordinary text. */
#pragma once

#include "base/json.h"

#define MS_NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-"

/* Appends a value in the way that its place needs. `is_path` is for one written as {+name}. */
typedef void (*MsTemplateEncoder)(GString *out, const char *value, gboolean is_path);

/* Appends the template with each name replaced by that member of `values`, or by nothing. It is
 * one pass, so a value is never searched for names. A NULL `encode` appends values as they are. */
void ms_template_fill(GString *out, const char *template, const MsJson *values,
                      MsTemplateEncoder encode);

/* The names in a template, in order. */
GStrv ms_template_names(const char *template);

/* Whether each name in the template has a value that is not empty. */
gboolean ms_template_is_complete(const char *template, const MsJson *values);
