/* A line of a batch, which passes through the parser of every command line. Nothing is run. */
#include "fuzz.h"

#include "command/complete.h"
#include "command/job.h"
#include "command/parse.h"

void ms_fuzz(const char *text, G_GNUC_UNUSED gsize length)
{
    static const MsHost host;
    g_autoptr(MsCall) batch = ms_call_new(&host);
    g_autoptr(GError) error = NULL;
    g_assert_true(ms_call_parse(batch, (const char *[]){"batch", "--timeout", "5", NULL}, &error));
    MsJob *job = ms_job_new(batch, 1, text);
    if (!job)
        return;
    if (job->words->len > 1 && !job->words->pdata[job->words->len - 1]) {
        g_autoptr(GString) offers = g_string_new(NULL);
        ms_complete_append(offers, (const char *const *)job->words->pdata);
    }
    ms_job_free(job);
}
