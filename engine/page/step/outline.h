/* A page as compact text, with a ref for each control. js/outline.js writes each document's. */
#pragma once

#include "page/step/step.h"

typedef struct {
    const char *scope; /* a target, or NULL for the whole page */
    gboolean controls_only;
    gboolean urls;
    gboolean diff; /* against the last snapshot with the same options above */
    gsize budget;  /* in bytes; 0 for all */
} MsOutlineOptions;

/* Returns {url, title, text, loading, compared, omitted_bytes}. */
MsJson *ms_step_outline(MsStep *step, const MsOutlineOptions *options, GError **error);
