/* The whole command table as a document. */
#pragma once

#include <glib.h>

/* In Markdown: docs/reference.md. */
void ms_manual_append_reference(GString *out);

/* In roff: monosurf(1). */
void ms_manual_append_man_page(GString *out);
