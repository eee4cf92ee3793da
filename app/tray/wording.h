/* The engine's facts, put the way a window says them. Each result is the caller's to free. */
#pragma once

#include "base/json.h"

/* With a capital letter and a full stop. */
char *ms_word_sentence(const char *text);

/* "1 cookie" or "3 cookies". */
char *ms_word_count(guint count, const char *noun);

/* "just now" or "3 hours ago", from a time in ISO 8601. */
char *ms_word_age(const char *time);

/* A time in ISO 8601, in the person's time zone, by g_date_time_format's `format`. */
char *ms_word_time(const char *time, const char *format);

/* The strings of an array, with `between` between them. */
char *ms_word_list(const MsJson *texts, const char *between);

/* "4:32 left" or "until stopped", for an armed bridge. */
char *ms_word_time_left(const MsJson *bridge);

/* On one line, and cut with an ellipsis past `most` characters. */
char *ms_word_shorten(const char *text, glong most);
