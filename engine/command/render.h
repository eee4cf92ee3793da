/* Results and errors in the format that the user chose. Whatever a page put in them stays text. */
#pragma once

#include "command/call.h"

/* By MsFormat, and ended by NULL. */
extern const char *const ms_format_names[];

/* Text for NULL or an unknown name. */
MsFormat ms_format_from_name(const char *name);

void ms_render_result(GString *out, const MsCall *call, gboolean terminal);

/* {"code", "message", "hint"} */
MsJson *ms_render_error(const GError *error);

/* Appends an array of objects as aligned columns under headings. `columns` (ended by NULL) are the
 * fields to show; NULL shows all. */
void ms_render_table(GString *out, const MsJson *rows, const char *const *columns);
