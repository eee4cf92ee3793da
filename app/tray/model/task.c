#include "model/task.h"

#include "model/state.h"

/* What ends sooner than this would only flicker. */
#define PATIENCE_MILLISECONDS 250

typedef struct {
    MsTask task;
    char *title;
    char *profile;
    char *domain;
    guint timer; /* runs until it is listed */
} Entry;

static GList *entries;

static Entry *find(const char *title)
{
    for (GList *link = entries; link; link = link->next)
        if (g_str_equal(((Entry *)link->data)->title, title))
            return link->data;
    return NULL;
}

static gboolean on_slow(gpointer entry)
{
    ((Entry *)entry)->timer = 0;
    ms_state_announce(MS_TOPIC_TASKS);
    return G_SOURCE_REMOVE;
}

static void on_progress(G_GNUC_UNUSED MsJob *job, G_GNUC_UNUSED gpointer entry)
{
    ms_state_announce(MS_TOPIC_TASKS);
}

static void on_end(G_GNUC_UNUSED MsJob *job, gpointer data)
{
    g_autofree Entry *entry = data;
    entries = g_list_remove(entries, entry);
    g_clear_handle_id(&entry->timer, g_source_remove);
    entry->task.ended(&entry->task);
    ms_state_announce(MS_TOPIC_TASKS);
    g_free(entry->title);
    g_free(entry->profile);
    g_free(entry->domain);
}

void ms_task_start(const MsTask *task, GStrv words, MsJson *plugin_values)
{
    if (find(task->title)) {
        g_strfreev(words);
        ms_json_free(plugin_values);
        return;
    }
    Entry *entry = g_new(Entry, 1);
    entry->task = *task;
    entry->task.title = entry->title = g_strdup(task->title);
    entry->task.profile = entry->profile = g_strdup(task->profile);
    entry->task.domain = entry->domain = g_strdup(task->domain);
    entry->task.job = ms_job_start(words, plugin_values, on_progress, on_end, entry);
    entry->timer = g_timeout_add(PATIENCE_MILLISECONDS, on_slow, entry);
    entries = g_list_append(entries, entry);
}

GList *ms_tasks_listed(void)
{
    GList *listed = NULL;
    for (GList *link = entries; link; link = link->next) {
        Entry *entry = link->data;
        if (!entry->timer && !entry->task.unlisted)
            listed = g_list_append(listed, &entry->task);
    }
    return listed;
}

const MsTask *ms_task_writing(void)
{
    for (GList *link = entries; link; link = link->next)
        if (((Entry *)link->data)->task.writes)
            return link->data;
    return NULL;
}

void ms_task_cancel(const char *title, G_GNUC_UNUSED const char *domain)
{
    Entry *entry = find(title);
    if (entry)
        ms_job_cancel(entry->task.job);
}

void ms_task_go_on(const char *title, G_GNUC_UNUSED const char *domain)
{
    Entry *entry = find(title);
    if (entry)
        ms_job_go_on(entry->task.job);
}
