#include "base/deadline.h"

#include "base/error.h"

#define DAY (24 * 3600)
#define LONGEST_DURATION (100.0 * 365 * DAY)

MsDeadline ms_deadline_in(double seconds)
{
    return g_get_monotonic_time() + (gint64)(MIN(seconds, LONGEST_DURATION) * G_USEC_PER_SEC);
}

MsDeadline ms_deadline_within(MsDeadline deadline, double seconds)
{
    MsDeadline other = ms_deadline_in(seconds);
    return MIN(deadline, other);
}

gboolean ms_deadline_passed(MsDeadline deadline)
{
    return g_get_monotonic_time() >= deadline;
}

int ms_deadline_poll_timeout(MsDeadline deadline)
{
    if (deadline == MS_NO_DEADLINE)
        return -1;
    gint64 left = (deadline - g_get_monotonic_time() + 999) / 1000;
    return (int)CLAMP(left, 0, G_MAXINT);
}

gboolean ms_duration_parse(const char *text, double *seconds, GError **error)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"", 1}, {"ms", 0.001}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", DAY}};

    char *unit = NULL;
    double amount = g_ascii_strtod(text, &unit);
    gboolean plain_number = unit == text + strspn(text, "0123456789.");
    for (gsize i = 0; plain_number && i < G_N_ELEMENTS(units); i++) {
        *seconds = amount * units[i].seconds;
        if (g_ascii_strcasecmp(unit, units[i].name) == 0 && *seconds > 0 &&
            *seconds <= LONGEST_DURATION)
            return TRUE;
    }
    return ms_fail(error, MS_ERROR_USAGE, "usage",
                   "\"%s\" is not a duration, such as 30, 0.5, 500ms, 2m or 1h", text);
}
