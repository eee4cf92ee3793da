/* A deadline is a moment on the monotonic clock: nothing that happens meanwhile can extend it. */
#pragma once

#include <glib.h>

typedef gint64 MsDeadline;

#define MS_NO_DEADLINE G_MAXINT64

MsDeadline ms_deadline_in(double seconds);

/* The earlier of `deadline` and `seconds` from now. */
MsDeadline ms_deadline_within(MsDeadline deadline, double seconds);

gboolean ms_deadline_passed(MsDeadline deadline);

/* Milliseconds left, rounded up, as g_poll takes them. */
int ms_deadline_poll_timeout(MsDeadline deadline);

/* Reads seconds ("2", "0.5") or a number with ms, s, m, h or d. Zero is not a duration. */
gboolean ms_duration_parse(const char *text, double *seconds, GError **error);
