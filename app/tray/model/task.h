/* Commands that the person asked for. While one takes its time, the menu and the window list it,
 * with a way to cancel it. */
#pragma once

#include "model/job.h"
#include "model/notice.h"

typedef struct MsTask MsTask;

struct MsTask {
    /* Such as "Starting “work”". A second task of a title that is running is not started. */
    const char *title;
    const char *profile;
    const char *domain;
    /* Is not listed, since its progress shows some other way. */
    gboolean unlisted;
    /* Changes something on a site, so the person must learn how it ended. */
    gboolean writes;
    void (*ended)(const MsTask *task);
    gconstpointer data;
    MsJob *job;
};

/* Copies `task`, and takes over the rest, as ms_job_start does. */
void ms_task_start(const MsTask *task, GStrv words, MsJson *plugin_values);

/* Of MsTask, oldest first. The caller frees the list alone. */
GList *ms_tasks_listed(void);

/* The write that is under way, or NULL. */
const MsTask *ms_task_writing(void);

/* These take a task's title, as an MsTrayAction's first argument. */
MsTrayAction ms_task_cancel;
MsTrayAction ms_task_go_on;
