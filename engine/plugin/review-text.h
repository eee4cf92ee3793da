/* A review (see review.h), or a whole plugin, for reading: invisible characters are spelt out. */
#pragma once

#include "base/json.h"

void ms_review_append(GString *out, const MsJson *review);
void ms_review_append_document(GString *out, const MsJson *document);

/* Only the review's changes, one a line. */
void ms_review_append_changes(GString *out, const MsJson *review);
