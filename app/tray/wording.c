#include "wording.h"

#include "base/text.h"
#include "model/watch.h"

char *ms_word_sentence(const char *text)
{
    char *sentence =
        g_strconcat(text, *text && strchr(".?!", text[strlen(text) - 1]) ? "" : ".", NULL);
    /* A domain or a path keeps its letters. */
    if (sentence[strspn(sentence, G_CSET_a_2_z)] == ' ')
        sentence[0] = g_ascii_toupper(sentence[0]);
    return sentence;
}

char *ms_word_count(guint count, const char *noun)
{
    return g_strdup_printf("%u %s%s", count, noun, count == 1 ? "" : "s");
}

char *ms_word_age(const char *time)
{
    static const struct {
        GTimeSpan span;
        const char *name;
    } units[] = {
        {G_TIME_SPAN_DAY, "day"}, {G_TIME_SPAN_HOUR, "hour"}, {G_TIME_SPAN_MINUTE, "minute"}};
    g_autoptr(GDateTime) then = g_date_time_new_from_iso8601(time, NULL);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    GTimeSpan age = then ? g_date_time_difference(now, then) : 0;
    for (gsize i = 0; i < G_N_ELEMENTS(units); i++) {
        if (age < units[i].span)
            continue;
        g_autofree char *count = ms_word_count(age / units[i].span, units[i].name);
        return g_strconcat(count, " ago", NULL);
    }
    return g_strdup("just now");
}

char *ms_word_time(const char *time, const char *format)
{
    g_autoptr(GDateTime) utc = g_date_time_new_from_iso8601(time, NULL);
    g_autoptr(GDateTime) local = utc ? g_date_time_to_local(utc) : NULL;
    return local ? g_date_time_format(local, format) : g_strdup(time);
}

char *ms_word_list(const MsJson *texts, const char *between)
{
    GString *list = g_string_new(NULL);
    ms_json_foreach(text, texts)
        g_string_append_printf(list, "%s%s", list->len ? between : "", ms_json_string(text));
    return g_string_free(list, FALSE);
}

char *ms_word_time_left(const MsJson *bridge)
{
    int seconds = ms_watch_seconds_left(bridge);
    return seconds < 0 ? g_strdup("until stopped")
                       : g_strdup_printf("%d:%02d left", seconds / 60, seconds % 60);
}

char *ms_word_shorten(const char *text, glong most)
{
    const char *end = text;
    for (glong i = 0; i < most && *end; i++)
        end = g_utf8_next_char(end);
    g_autofree char *start = g_strndup(text, end - text);
    GString *line = g_string_new(NULL);
    ms_text_append_line(line, start);
    return g_string_free(g_string_append(line, *end ? "…" : ""), FALSE);
}
