/* Frames from other origins, which no helper can see into from outside. Each is entered as a page
 * of its own, under the step's guards. */
#pragma once

#include "page/step/step.h"

typedef struct MsFrame MsFrame;

/* Where a function takes or gives one, NULL stands for the tab's top document. */
struct MsFrame {
    MsPage *page;
    const MsFrame *parent;
    int index; /* among those that the last helper met in its parent */
};

MsPage *ms_frame_page(const MsStep *step, const MsFrame *frame);

/* The step owns it, until ms_frame_leave_all. A page can nest frames without end, so past a limit
 * this fails. */
const MsFrame *ms_frame_enter(MsStep *step, const MsFrame *parent, int index, GError **error);
void ms_frame_leave_all(MsStep *step);

/* Until when a frame may keep the step waiting, so that one which hangs does not cost all. */
MsDeadline ms_frame_deadline(const MsStep *step, const MsFrame *frame);

/* The protocol's id for the foreign frame `index` of the page, or with -1 for its aimed element. */
char *ms_frame_hold_element(MsPage *page, int index, MsDeadline deadline, GError **error);

/* Fails if a picture of the tab would show a frame that the warden keeps from the agent. */
gboolean ms_frame_check_all_readable(MsStep *step, GError **error);
