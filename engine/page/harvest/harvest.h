/* Collecting the items of a list that comes page by page, or as it is scrolled. */
#pragma once

#include "page/traffic.h"

typedef enum {
    MS_STALL_LIMIT,     /* there are as many items as were asked for */
    MS_STALL_END,       /* the list said that it had ended */
    MS_STALL_NO_GROWTH, /* nothing new came, even after a recovery */
} MsStallReason;

typedef struct {
    /* Returns an array of the items that are there now. Only a list with a `row` needs it. */
    MsJson *(*read)(gpointer data, GError **error);
    /* NULL for a list of one page. Returns the next page's items; none if there is no such page. */
    MsJson *(*turn)(gpointer data, GError **error);
    /* Takes over each item the first time that it is seen. */
    gboolean (*take)(MsJson *item, gpointer data, GError **error);
    gpointer data;

    const char *key;    /* the field that tells items apart; one that lacks it is its own key */
    GHashTable *known;  /* NULL, or the keys of items that an earlier harvest took */
    guint chunk;        /* if `read` returns this many, it has more to give at once; 0 for never */
    guint limit;        /* the most items, the known ones included; 0 for no limit */
    guint enough;       /* with as many, go no further than the page in hand; 0 for never */
    guint most_repeats; /* pages in a row that may bring nothing new */

    /* For scrolling through each page. */
    const MsJson *row;   /* a locator for the list's rows, or NULL */
    const MsJson *end;   /* a locator for the sign of its end, or NULL */
    MsTraffic *traffic;  /* tells whether more is on its way */
    double patience;     /* seconds of stillness that count as a stall */
    double longest_wait; /* seconds without progress that do, however busy the page is */
} MsHarvest;

typedef struct {
    guint items;
    guint steps; /* pages turned, or scrolls */
    MsStallReason stall_reason;
    gboolean owed; /* the list kept room for rows that it never drew */
} MsHarvestReport;

/* What stands for an item in a set of strings. */
char *ms_harvest_key(const MsJson *item, const char *field);

/* Takes over the array of `first` items, and goes on from there. A block or a crash is a failure,
 * never the end of the list. The report is filled in either way. `error` must not be NULL. */
gboolean ms_page_harvest(MsPage *page, const MsHarvest *harvest, MsJson *first, MsDeadline deadline,
                         MsHarvestReport *report, GError **error);
