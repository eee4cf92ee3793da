/* Harvesting a list that no plugin describes, by a selector for its rows. */
#pragma once

#include "page/harvest/harvest.h"

typedef struct MsList MsList;

typedef struct {
    const char *row;
    const MsJson *fields; /* from ms_fields_parse */
    const char *next;     /* what leads to the next page; NULL to scroll */
    const char *end;      /* what shows at the list's end, or NULL */
} MsListLayout;

/* For use before the page navigates. The page and the layout's parts must outlive it. */
MsList *ms_list_new(MsPage *page, MsListLayout layout);
void ms_list_free(MsList *list);

/* As ms_page_harvest, with the `take`, `data`, `key`, `known`, `limit`, `patience` and
 * `longest_wait` of `wanted`. A list that stops at a login wall, a block or a failed request, or in
 * a hidden tab, or in any other way short of its end, is a failure. */
gboolean ms_list_harvest(MsList *list, const MsHarvest *wanted, MsDeadline deadline,
                         MsHarvestReport *report, GError **error);
