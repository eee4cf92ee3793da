/* JSON values: the only door to cJSON. Keys match exactly, numbers keep their digits, and nothing
 * depends on the locale. Every reader accepts NULL or a value of the wrong type, so look-ups chain.
 * Readers lend; a MsJson parameter that is not const is taken over. */
#pragma once

#include <glib.h>

typedef struct cJSON MsJson;

typedef enum {
    MS_JSON_MISSING,
    MS_JSON_NULL,
    MS_JSON_BOOLEAN,
    MS_JSON_NUMBER,
    MS_JSON_STRING,
    MS_JSON_ARRAY,
    MS_JSON_OBJECT,
} MsJsonType;

typedef enum {
    /* For what is stored or trusted. Refuses duplicate keys, U+0000, broken Unicode and nesting
     * deeper than MS_JSON_MAX_DEPTH. */
    MS_JSON_STRICT,
    /* For what a page produced. U+0000 and broken Unicode become U+FFFD. */
    MS_JSON_LENIENT,
} MsJsonRules;

typedef enum {
    MS_JSON_COMPACT,
    MS_JSON_PRETTY,
    /* One spelling for each value, with sorted keys. Seals cover it, so it must never change. */
    MS_JSON_CANONICAL,
} MsJsonStyle;

#define MS_JSON_MAX_DEPTH 200

/* Skips a BOM. An error names the line, the column and the cause, and never quotes a value; its
 * reason is "too_deep" or "invalid_json". `length` may be -1. */
MsJson *ms_json_parse(const char *text, gssize length, MsJsonRules rules, GError **error);

void ms_json_write(GString *out, const MsJson *value, MsJsonStyle style);
/* Each member as compact JSON, on a line of its own. */
void ms_json_write_lines(GString *out, const MsJson *array);
void ms_json_write_string(GString *out, const char *text);
char *ms_json_print(const MsJson *value, MsJsonStyle style);

/* A string as it is, nothing for null, and anything else as JSON. */
char *ms_json_to_text(const MsJson *value);

/* Makes JSON from a literal in which ' stands for " and these stand for values, safely encoded:
 *   %s a string (NULL is null)   %d an int   %lld a long long   %f a double
 *   %i a gboolean                %p a MsJson, copied (NULL is null)
 * For example ms_json_build("{'url':%s,'tags':[]}", url). */
MsJson *ms_json_build(const char *format, ...) G_GNUC_PRINTF(1, 2);
void ms_json_write_valist(GString *out, const char *format, va_list values) G_GNUC_PRINTF(2, 0);
void ms_json_write_format(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

MsJson *ms_json_new_array(void);
MsJson *ms_json_new_object(void);
MsJson *ms_json_new_string(const char *text);
MsJson *ms_json_new_number(double number);
/* JavaScript's undefined: of type MS_JSON_MISSING, and written as null. */
MsJson *ms_json_new_undefined(void);
MsJson *ms_json_copy(const MsJson *value);
void ms_json_free(MsJson *value);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsJson, ms_json_free)

MsJsonType ms_json_type(const MsJson *value);
gboolean ms_json_equal(const MsJson *a, const MsJson *b);
const char *ms_json_string(const MsJson *value);
double ms_json_number(const MsJson *value, double fallback);
gboolean ms_json_is_true(const MsJson *value);

MsJson *ms_json_get(const MsJson *object, const char *key);
const char *ms_json_get_string(const MsJson *object, const char *key);
double ms_json_get_number(const MsJson *object, const char *key, double fallback);
gboolean ms_json_get_boolean(const MsJson *object, const char *key);

/* Arrays and objects are linked lists: walk them, and count only once. */
MsJson *ms_json_first(const MsJson *container);
MsJson *ms_json_next(const MsJson *member);
const char *ms_json_key(const MsJson *member);
guint ms_json_length(const MsJson *container);
gboolean ms_json_has_members(const MsJson *container);
#define ms_json_foreach(member, container)                                                         \
    for (MsJson *member = ms_json_first(container); member; member = ms_json_next(member))

/* MS_JSON_LENIENT leaves a long array packed as text, in a ninth of the memory of its tree.
 * ms_json_first and ms_json_append unpack it for good. All else leaves it packed, and so does a
 * walk, which lends each member only until the next. */
typedef struct {
    const MsJson *next;
    const char *line;
    MsJson *unpacked;
} MsJsonWalk;

MsJsonWalk ms_json_walk(const MsJson *container);
const MsJson *ms_json_walk_next(MsJsonWalk *walk);
void ms_json_walk_clear(MsJsonWalk *walk);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsJsonWalk, ms_json_walk_clear)

/* Replaces a member of that name where it stands, or adds one at the end. */
void ms_json_set(MsJson *object, const char *key, MsJson *value);
void ms_json_append(MsJson *array, MsJson *value);

/* These remove a member and hand it to the caller. */
MsJson *ms_json_take(MsJson *object, const char *key);
MsJson *ms_json_detach(MsJson *container, MsJson *member);

void ms_json_truncate(MsJson *array, guint length);
