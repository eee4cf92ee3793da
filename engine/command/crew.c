#include "command/crew.h"

#include "base/error.h"
#include "keeper/shared.h"
#include "os/cancel.h"
#include "session/spare.h"

/* How far past a busy site's jobs the crew looks for another site's. */
#define MOST_WAITING 1000

typedef struct {
    const char *url;
    guint jobs;
} Browser;

struct MsCrew {
    MsCall *batch;
    MsHost host;
    MsCancel *stop;
    GPtrArray *threads;

    GMutex mutex; /* guards all below, and the batch's host */
    GCond changed;
    GQueue waiting;
    GPtrArray *running;
    GArray *browsers;
    gboolean closed;
    guint done;
    guint failed;
    guint verdict_line; /* the failure that gives the batch its exit code */
    MsErrorCode verdict;
    GError *write_failure;
};

static gboolean has_stopped(const MsCrew *crew)
{
    return !ms_cancel_check(crew->stop, NULL) || !ms_cancel_check(crew->host.cancel, NULL);
}

static gboolean has_room(const MsCrew *crew, const MsJob *job, guint per_site)
{
    guint same = 0;
    for (guint i = 0; job->site && i < crew->running->len; i++)
        same += g_strcmp0(((MsJob *)crew->running->pdata[i])->site, job->site) == 0;
    return same < per_site;
}

static MsJob *take_job(MsCrew *crew)
{
    guint per_site = (guint)ms_call_number(crew->batch, "per-site");
    for (GList *link = crew->waiting.head; link && !has_stopped(crew); link = link->next) {
        MsJob *job = link->data;
        if (!has_room(crew, job, per_site))
            continue;
        g_queue_delete_link(&crew->waiting, link);
        g_ptr_array_add(crew->running, job);
        return job;
    }
    return NULL;
}

/* NULL once there will be no more. A page is not left running while its thread waits. */
static MsJob *await_job(MsCrew *crew, MsSpare *spare)
{
    MsJob *job = take_job(crew);
    if (job)
        return job;
    g_mutex_unlock(&crew->mutex);
    ms_spare_drop(spare);
    g_mutex_lock(&crew->mutex);
    while (!(job = take_job(crew)) && !has_stopped(crew) && (!crew->closed || crew->waiting.head))
        g_cond_wait(&crew->changed, &crew->mutex);
    return job;
}

/* Gives the job the least busy of the batch's browsers, if it is to have one. They take turns when
 * they are equally busy. */
static Browser *place(MsCrew *crew, MsJob *job)
{
    Browser *best = NULL;
    for (guint i = 0; job->placeable && i < crew->browsers->len; i++) {
        Browser *browser =
            &g_array_index(crew->browsers, Browser, (crew->done + i) % crew->browsers->len);
        best = !best || browser->jobs < best->jobs ? browser : best;
    }
    if (best) {
        best->jobs++;
        ms_job_place(job, best->url);
    }
    return best;
}

/* The first line to fail decides, but a write that may have happened must never be hidden. */
static void count_failure(MsCrew *crew, const MsJob *job)
{
    MsErrorCode code = ms_error_get_code(job->failure);
    int urgency = (code == MS_ERROR_UNPROVEN) - (crew->verdict == MS_ERROR_UNPROVEN);
    if (crew->failed++ == 0 || urgency > 0 || (urgency == 0 && job->line < crew->verdict_line)) {
        crew->verdict = code;
        crew->verdict_line = job->line;
    }
    if (ms_call_flag(crew->batch, "bail"))
        ms_cancel_trigger(crew->stop);
}

static void end_job(MsCrew *crew, MsJob *job, const MsJson *outcome)
{
    if (!crew->write_failure && !ms_call_emit(crew->batch, outcome, NULL, &crew->write_failure))
        ms_cancel_trigger(crew->stop);
    if (job->failure)
        count_failure(crew, job);
    ms_host_progress(crew->batch->host, "%u done, %u failed", ++crew->done, crew->failed);
    g_ptr_array_remove_fast(crew->running, job);
    g_cond_broadcast(&crew->changed);
}

static gpointer work(gpointer data)
{
    MsCrew *crew = data;
    g_autoptr(MsSpare) spare = ms_spare_new();
    MsHost host = crew->host;
    host.spare = spare;
    g_mutex_lock(&crew->mutex);
    for (MsJob *job; (job = await_job(crew, spare));) {
        Browser *browser = place(crew, job);
        g_mutex_unlock(&crew->mutex);
        g_autoptr(MsJson) outcome = ms_job_run(job, &host);
        g_mutex_lock(&crew->mutex);
        if (browser)
            browser->jobs--;
        end_job(crew, job, outcome);
    }
    g_cond_broadcast(&crew->changed);
    g_mutex_unlock(&crew->mutex);
    return NULL;
}

MsCrew *ms_crew_new(MsCall *batch)
{
    MsCrew *crew = g_new0(MsCrew, 1);
    crew->batch = batch;
    crew->host = (MsHost){.cancel = batch->host->cancel, .shared_browser = ms_shared_browser_new()};
    crew->stop = ms_cancel_new();
    crew->threads = g_ptr_array_new();
    crew->running = g_ptr_array_new_with_free_func((GDestroyNotify)ms_job_free);
    crew->browsers = g_array_new(FALSE, FALSE, sizeof(Browser));
    ms_json_foreach(url, ms_call_value(batch, "cdp-url"))
        g_array_append_vals(crew->browsers, &(Browser){ms_json_string(url)}, 1);
    g_mutex_init(&crew->mutex);
    g_cond_init(&crew->changed);
    return crew;
}

static void await_fewer(MsCrew *crew, guint most)
{
    while (!has_stopped(crew) && crew->waiting.length + crew->running->len > most)
        g_cond_wait(&crew->changed, &crew->mutex);
}

void ms_crew_add(MsCrew *crew, MsJob *job)
{
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&crew->mutex);
    gboolean alone = job->alone;
    await_fewer(crew, alone ? 0 : MOST_WAITING);
    g_queue_push_tail(&crew->waiting, job);
    if (crew->threads->len < ms_call_number(crew->batch, "jobs"))
        g_ptr_array_add(crew->threads, g_thread_new("job", work, crew));
    g_cond_broadcast(&crew->changed);
    if (alone)
        await_fewer(crew, 0);
}

MsCancel *ms_crew_stop(const MsCrew *crew)
{
    return crew->stop;
}

static gboolean judge(MsCrew *crew, GError **error)
{
    if (crew->write_failure) {
        g_propagate_error(error, crew->write_failure);
        return FALSE;
    }
    if (!ms_cancel_check(crew->host.cancel, error))
        return FALSE;
    if (!crew->failed)
        return TRUE;
    ms_error_set(error, crew->verdict, "batch_failed", "%u of %u commands failed%s", crew->failed,
                 crew->done, has_stopped(crew) ? ", and --bail started no more" : "");
    return ms_hint(error, "See the error of line %u in the output", crew->verdict_line);
}

gboolean ms_crew_finish(MsCrew *crew, GError **error)
{
    g_mutex_lock(&crew->mutex);
    crew->closed = TRUE;
    g_cond_broadcast(&crew->changed);
    g_mutex_unlock(&crew->mutex);
    for (guint i = 0; i < crew->threads->len; i++)
        g_thread_join(crew->threads->pdata[i]);
    g_ptr_array_unref(crew->threads);
    ms_host_progress(crew->batch->host, "%s", "");
    gboolean succeeded = judge(crew, error);

    ms_shared_browser_free(crew->host.shared_browser);
    g_queue_clear_full(&crew->waiting, (GDestroyNotify)ms_job_free);
    g_ptr_array_unref(crew->running);
    g_array_unref(crew->browsers);
    ms_cancel_free(crew->stop);
    g_cond_clear(&crew->changed);
    g_mutex_clear(&crew->mutex);
    g_free(crew);
    return succeeded;
}
