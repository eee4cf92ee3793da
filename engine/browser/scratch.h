/* The data folder of a throwaway browser. It is locked while in use, so one that a killed command
 * left behind can be told from a live one. */
#pragma once

#include <glib.h>

typedef struct MsScratch MsScratch;

MsScratch *ms_scratch_new(GError **error);

/* Removes the folder. End its browser first. */
void ms_scratch_free(MsScratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsScratch, ms_scratch_free)

const char *ms_scratch_path(const MsScratch *scratch);

/* Removes this user's folders that nobody holds. */
void ms_scratch_sweep(void);
