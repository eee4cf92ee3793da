/* Proof that an action had its effect, from evidence that is newer than the action.
 *
 * The evidence is an object with any of these; all but "url" and "link" are locators:
 *   done    appears on success            gone    leaves on success
 *   url     part of the address that success leads to
 *   failed  appears on refusal            link    a selector, in `done`, for what was made */
#pragma once

#include "page/page.h"

typedef struct MsWitness MsWitness;

/* Notes what the page shows now, and begins to watch. Call it just before the action. The page and
 * the evidence must outlive it. `error` must not be NULL, here and below. */
MsWitness *ms_witness_new(MsPage *page, const MsJson *evidence, MsDeadline deadline,
                          GError **error);
void ms_witness_free(MsWitness *witness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsWitness, ms_witness_free)

/* Waits for proof, across navigations, and returns an object with the "url" of what was made, or
 * null, and the "text" of the sign. Only the reason "refused" means that the action had no effect:
 * after any other failure nobody knows. */
MsJson *ms_witness_await(MsWitness *witness, MsDeadline deadline, GError **error);
