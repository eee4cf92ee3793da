#include "command/mcp/server.h"

#include "base/file.h"
#include "command/mcp/sessions.h"
#include "command/mcp/tools.h"
#include "os/cancel.h"
#include "os/system.h"

#define LONGEST_LINE (64 * MS_MIB)
#define READS_AT_ONCE 4

typedef struct {
    MsMcpMessage *message;
    /* Made when the call starts, since each one holds descriptors. */
    MsCancel *cancel;
    gboolean cancelled;
} Task;

typedef struct {
    const MsHost *host;
    const MsToolTerms *terms;
    MsSessions *sessions;
    gboolean null_ids;    /* see MsMcpMessage */
    GThreadPool *in_turn; /* steps and writes, whose order matters */
    GThreadPool *at_once;
    MsCancel *stop; /* nobody reads any more */

    GMutex mutex; /* guards the output, the tasks and their cancelling */
    GHashTable *tasks;
} Server;

/* With the mutex. A NULL `id` is every task's. */
static void cancel_tasks(Server *server, const MsJson *id)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, server->tasks);
    for (gpointer key; g_hash_table_iter_next(&iterator, &key, NULL);) {
        Task *task = key;
        task->cancelled |= !id || ms_json_equal(id, task->message->id);
        if (task->cancelled && task->cancel)
            ms_cancel_trigger(task->cancel);
    }
}

/* With the mutex. */
static void send_reply(Server *server, MsJson *reply)
{
    if (server->null_ids && ms_json_get(reply, "error") && !ms_json_get(reply, "id"))
        ms_json_set(reply, "id", ms_json_build("null"));
    g_autoptr(GString) line = g_string_new(NULL);
    ms_json_write(line, reply, MS_JSON_COMPACT);
    g_string_append_c(line, '\n');
    if (server->host->write(server->host, line->str, line->len, NULL))
        return;
    ms_cancel_trigger(server->stop);
    cancel_tasks(server, NULL);
}

static MsJson *run_tool(const Server *server, const Task *task)
{
    const MsMcpMessage *message = task->message;
    const MsCommand *tool = ms_tool_find(message->tool);
    MsJson *result = ms_tool_is_step(tool)
                         ? ms_sessions_call(server->sessions, message, task->cancel)
                         : ms_tool_call(tool, message->arguments, server->terms, task->cancel);
    return ms_mcp_message_answer(message, result);
}

static void run_task(gpointer data, gpointer context)
{
    Task *task = data;
    Server *server = context;
    g_mutex_lock(&server->mutex);
    task->cancel = task->cancelled ? NULL : ms_cancel_new();
    g_mutex_unlock(&server->mutex);
    MsJson *reply = task->cancel ? run_tool(server, task) : NULL;

    g_mutex_lock(&server->mutex);
    if (!task->cancelled)
        send_reply(server, reply);
    g_hash_table_remove(server->tasks, task);
    g_mutex_unlock(&server->mutex);

    ms_json_free(reply);
    g_clear_pointer(&task->cancel, ms_cancel_free);
    ms_mcp_message_free(task->message);
    g_free(task);
    ms_system_release_memory();
}

static void take_line(Server *server, const char *line, gsize length)
{
    if (strspn(line, " \t\r") == length)
        return;
    g_autoptr(MsMcpMessage) message = ms_mcp_message_read(line, length);
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&server->mutex);
    server->null_ids |= message->null_ids;
    if (message->action == MS_MCP_REPLY)
        send_reply(server, message->reply);
    if (message->action == MS_MCP_CANCEL)
        cancel_tasks(server, message->id);
    if (message->action != MS_MCP_CALL)
        return;

    const MsCommand *tool = ms_tool_find(message->tool);
    gboolean ordered = tool->effect == MS_EFFECT_CHANGES || ms_tool_is_step(tool);
    Task *task = g_new0(Task, 1);
    task->message = g_steal_pointer(&message);
    g_hash_table_add(server->tasks, task);
    g_thread_pool_push(ordered ? server->in_turn : server->at_once, task, NULL);
}

/* `line` stays past the limit from when it is refused until its end has come. */
static void take_text(Server *server, GString *line, const char *text, gsize length)
{
    while (length > 0) {
        const char *end = memchr(text, '\n', length);
        gsize part = end ? (gsize)(end - text) : length;
        if (line->len <= LONGEST_LINE &&
            g_string_append_len(line, text, (gssize)part)->len > LONGEST_LINE) {
            g_autoptr(MsJson) refusal = ms_mcp_refusal("A message is limited to 64 MiB");
            g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&server->mutex);
            send_reply(server, refusal);
        }
        if (!end)
            return;
        if (line->len <= LONGEST_LINE)
            take_line(server, line->str, line->len);
        g_string_truncate(line, 0);
        text += part + 1;
        length -= part + 1;
    }
}

static gboolean take_input(Server *server, GError **error)
{
    g_autoptr(GString) line = g_string_new(NULL);
    char block[16384];
    gssize count = 0;
    while ((count = server->host->read(server->host, block, sizeof block, server->stop, error)) > 0)
        take_text(server, line, block, count);
    if (count == 0)
        take_text(server, line, "\n", 1);
    return count == 0;
}

static gpointer drain(gpointer data)
{
    Server *server = data;
    g_thread_pool_free(server->in_turn, FALSE, TRUE);
    g_thread_pool_free(server->at_once, FALSE, TRUE);
    ms_cancel_trigger(server->stop);
    return NULL;
}

/* A client that tires of waiting sends a signal, which must still end the calls. */
static void finish_tasks(Server *server, gboolean wanted)
{
    GThread *drainer = g_thread_new("drain", drain, server);
    GPollFD drained = ms_cancel_source(server->stop);
    if (wanted)
        ms_wait(&drained, 1, server->host->cancel, MS_NO_DEADLINE, NULL);
    g_mutex_lock(&server->mutex);
    cancel_tasks(server, NULL);
    g_mutex_unlock(&server->mutex);
    g_thread_join(drainer);
}

gboolean ms_mcp_serve(const MsHost *host, const MsToolTerms *terms, GError **error)
{
    g_autoptr(MsCancel) stop = ms_cancel_new();
    g_autoptr(GHashTable) tasks = g_hash_table_new(NULL, NULL);
    g_autoptr(MsSessions) sessions = ms_sessions_new(terms);
    Server server = {
        .host = host, .terms = terms, .sessions = sessions, .stop = stop, .tasks = tasks};
    g_mutex_init(&server.mutex);
    server.in_turn = g_thread_pool_new(run_task, &server, 1, FALSE, NULL);
    server.at_once = g_thread_pool_new(run_task, &server, READS_AT_ONCE, FALSE, NULL);

    gboolean whole = take_input(&server, error);
    finish_tasks(&server, whole);
    g_mutex_clear(&server.mutex);
    return whole;
}
