#include "model/job.h"

#include "os/cancel.h"

struct MsJob {
    MsHost host;
    GStrv words;
    MsCancel *done;
    GThread *thread;
    MsJobFunc *progressed;
    MsJobFunc *ended;
    gpointer data;
    char *note;
    gboolean awaits_person;
    /* The thread's, until it has ended. */
    MsCall *call;
    GError *error;
};

/* From a job's thread to GTK's. These arrive in order, so the job outlives each. */
typedef struct {
    MsJob *job;
    char *note; /* NULL says that a wait for the person has begun */
} Progress;

static GList *jobs;

GStrv ms_job_words(const char *path, ...)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_auto(GStrv) path_words = g_strsplit(path, " ", 2);
    for (char **word = path_words; *word; word++)
        g_strv_builder_add(words, *word);
    va_list pairs;
    va_start(pairs, path);
    for (const char *name; (name = va_arg(pairs, const char *));) {
        const char *value = va_arg(pairs, const char *);
        g_autofree char *option = g_strconcat("--", name, "=", value, NULL);
        if (value)
            g_strv_builder_add(words, option);
    }
    va_end(pairs);
    return g_strv_builder_end(words);
}

static gboolean deliver_progress(gpointer data)
{
    g_autofree Progress *progress = data;
    MsJob *job = progress->job;
    g_free(job->note);
    job->note = progress->note;
    job->awaits_person |= !progress->note;
    if (job->progressed)
        job->progressed(job, job->data);
    return G_SOURCE_REMOVE;
}

static void note(const MsHost *host, const char *text)
{
    g_idle_add(deliver_progress,
               g_memdup2(&(Progress){host->data, g_strdup(text)}, sizeof(Progress)));
}

static MsCancel *await_done(const MsHost *host)
{
    note(host, NULL);
    return ((MsJob *)host->data)->done;
}

/* A refusal comes back to a person, who is shown its remedy; so the engine need not offer it. */
static char *decline(G_GNUC_UNUSED const MsHost *host, G_GNUC_UNUSED const char *question)
{
    return NULL;
}

static void free_job(gpointer data)
{
    MsJob *job = data;
    ms_call_free(job->call);
    ms_cancel_free(job->host.cancel);
    ms_cancel_free(job->done);
    g_clear_error(&job->error);
    g_strfreev(job->words);
    g_free(job->note);
    g_free(job);
}

static gboolean finish(gpointer data)
{
    MsJob *job = data;
    jobs = g_list_remove(jobs, job);
    g_thread_join(job->thread);
    job->ended(job, job->data);
    free_job(job);
    return G_SOURCE_REMOVE;
}

static gpointer run(gpointer data)
{
    MsJob *job = data;
    ms_call_run(job->call, (const char *const *)job->words, &job->error);
    g_idle_add(finish, job);
    return NULL;
}

MsJob *ms_job_start(GStrv words, MsJson *plugin_values, MsJobFunc *progressed, MsJobFunc *ended,
                    gpointer data)
{
    MsJob *job = g_new(MsJob, 1);
    *job = (MsJob){
        .host = {.cancel = ms_cancel_new(),
                 .await_done = await_done,
                 .note = note,
                 .ask = decline,
                 .data = job},
        .words = words,
        .done = ms_cancel_new(),
        .progressed = progressed,
        .ended = ended,
        .data = data,
        .call = ms_call_new(&job->host),
    };
    if (plugin_values) {
        ms_json_free(job->call->plugin_values);
        job->call->plugin_values = plugin_values;
    }
    jobs = g_list_prepend(jobs, job);
    job->thread = g_thread_new("job", run, job);
    return job;
}

void ms_job_cancel(MsJob *job)
{
    ms_cancel_trigger(job->host.cancel);
}

gboolean ms_job_awaits_person(const MsJob *job)
{
    return job->awaits_person;
}

void ms_job_go_on(MsJob *job)
{
    job->awaits_person = FALSE;
    ms_cancel_trigger(job->done);
    if (job->progressed)
        job->progressed(job, job->data);
}

const char *ms_job_note(const MsJob *job)
{
    return job->note;
}

const GError *ms_job_error(const MsJob *job)
{
    return job->error;
}

const MsJson *ms_job_result(const MsJob *job)
{
    return job->call->result;
}

MsJson *ms_job_take_result(MsJob *job)
{
    return g_steal_pointer(&job->call->result);
}

void ms_jobs_end(void)
{
    for (GList *job = jobs; job; job = job->next)
        ms_job_cancel(job->data);
    for (GList *job = jobs; job; job = job->next)
        g_thread_join(((MsJob *)job->data)->thread);
    g_clear_list(&jobs, free_job);
}
