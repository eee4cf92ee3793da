/* Checking the objects of a plugin against tables of their fields. Private to plugin/. */
#pragma once

#include "base/json.h"

typedef enum {
    MS_FIELD_ANY,
    MS_FIELD_TEXT,
    MS_FIELD_TEXTS,
    MS_FIELD_SCRIPT,  /* text, or a list of lines */
    MS_FIELD_CHOICES, /* text, or a list of texts that is not empty */
    MS_FIELD_LOCATOR,
    MS_FIELD_WHOLE,  /* a whole number that is not negative */
    MS_FIELD_AMOUNT, /* a number that is not negative */
    MS_FIELD_BOOLEAN,
    MS_FIELD_LIST,
    MS_FIELD_OBJECT,
} MsFieldType;

typedef struct {
    const char *name;
    MsFieldType type;
    gboolean required;
    const char *const *choices;
} MsField;

/* `fields` ends with a NULL name. An optional field may be null. Names that start with $, _ or x-
 * are the author's own notes. */
gboolean ms_shape_check(const MsJson *object, const char *place, const MsField *fields,
                        GError **error);

/* Sets the error of a malformed plugin, at `place` and, if not NULL, its `field`. */
void ms_shape_error(GError **error, const char *place, const char *field, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
#define ms_shape_fail(...) (ms_shape_error(__VA_ARGS__), FALSE)

/* The value, unless it is null or a blank string. */
const MsJson *ms_shape_given(const MsJson *value);

/* The texts of a MS_FIELD_CHOICES or MS_FIELD_SCRIPT. */
GStrv ms_shape_texts(const MsJson *value);

/* A MS_FIELD_SCRIPT as one text; NULL for NULL. */
char *ms_shape_script(const MsJson *value);

/* The index of `text` in `choices`, or -1. */
int ms_shape_choice(const char *const *choices, const char *text);
