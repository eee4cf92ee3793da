/* GLib orders its threads with futexes, in code that ThreadSanitizer has not instrumented. Linked
 * into each program of that build, these stand before GLib's functions and tell it of the order. */
#include <dlfcn.h>
#include <glib.h>
#include <sanitizer/tsan_interface.h>

#pragma GCC visibility push(default)

#define GLIB(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

/* For what libraries do under locks of their own: hand-overs, and the threads of D-Bus and Pango.
 */
void AnnotateIgnoreWritesBegin(const char *file, int line);
void AnnotateIgnoreWritesEnd(const char *file, int line);
#define UNSEEN(statement)                                                                          \
    AnnotateIgnoreWritesBegin(__FILE__, __LINE__);                                                 \
    statement;                                                                                     \
    AnnotateIgnoreWritesEnd(__FILE__, __LINE__)

void g_mutex_lock(GMutex *mutex)
{
    GLIB(g_mutex_lock)(mutex);
    __tsan_acquire(mutex);
}

void g_mutex_unlock(GMutex *mutex)
{
    __tsan_release(mutex);
    GLIB(g_mutex_unlock)(mutex);
}

void g_cond_wait(GCond *cond, GMutex *mutex)
{
    __tsan_release(mutex);
    GLIB(g_cond_wait)(cond, mutex);
    __tsan_acquire(mutex);
}

gboolean(g_once_init_enter)(volatile void *location)
{
    gboolean first = GLIB(g_once_init_enter)(location);
    __tsan_acquire((void *)location);
    return first;
}

void(g_once_init_leave)(volatile void *location, gsize result)
{
    __tsan_release((void *)location);
    GLIB(g_once_init_leave)(location, result);
}

typedef struct {
    GOnce *once;
    GThreadFunc function;
    gpointer data;
} Once;

static gpointer run_once(gpointer data)
{
    const Once *call = data;
    call->once->retval = call->function(call->data);
    __tsan_release(call->once);
    return call->once->retval;
}

gpointer g_once_impl(GOnce *once, GThreadFunc function, gpointer data)
{
    gpointer result = GLIB(g_once_impl)(once, run_once, &(Once){once, function, data});
    __tsan_acquire(once);
    return result;
}

void g_async_queue_push(GAsyncQueue *queue, gpointer item)
{
    __tsan_release(item);
    UNSEEN(GLIB(g_async_queue_push)(queue, item));
}

gpointer g_async_queue_try_pop(GAsyncQueue *queue)
{
    gpointer item = GLIB(g_async_queue_try_pop)(queue);
    if (item)
        __tsan_acquire(item);
    return item;
}

static _Thread_local GDestroyNotify clear_box;

static void clear_after_all_holders(gpointer box)
{
    __tsan_acquire(box);
    if (clear_box)
        clear_box(box);
}

void g_atomic_rc_box_release_full(gpointer box, GDestroyNotify clear)
{
    __tsan_release(box);
    clear_box = clear;
    GLIB(g_atomic_rc_box_release_full)(box, clear_after_all_holders);
}

static gboolean is_ours(gpointer function)
{
    Dl_info place;
    Dl_info program;
    return dladdr(function, &place) && dladdr((gpointer)is_ours, &program) &&
           place.dli_fbase == program.dli_fbase;
}

typedef struct {
    GThreadFunc function;
    gpointer data;
} Thread;

static gpointer run_unseen(gpointer data)
{
    g_autofree Thread *thread = data;
    UNSEEN(gpointer result = thread->function(thread->data));
    return result;
}

GThread *g_thread_new(const char *name, GThreadFunc function, gpointer data)
{
    if (is_ours((gpointer)function))
        return GLIB(g_thread_new)(name, function, data);
    return GLIB(g_thread_new)(name, run_unseen,
                              g_memdup2(&(Thread){function, data}, sizeof(Thread)));
}

typedef struct {
    GFunc function;
    gpointer data;
} Pool;

static void run_task(gpointer task, gpointer data)
{
    __tsan_acquire(task);
    const Pool *pool = data;
    if (is_ours((gpointer)pool->function)) {
        pool->function(task, pool->data);
    } else {
        UNSEEN(pool->function(task, pool->data));
    }
    __tsan_release(data);
}

GThreadPool *g_thread_pool_new(GFunc function, gpointer data, gint threads, gboolean exclusive,
                               GError **error)
{
    Pool *pool = g_memdup2(&(Pool){function, data}, sizeof *pool);
    UNSEEN(GThreadPool *made = GLIB(g_thread_pool_new)(run_task, pool, threads, exclusive, error));
    return made;
}

gboolean g_thread_pool_push(GThreadPool *pool, gpointer task, GError **error)
{
    __tsan_release(task);
    UNSEEN(gboolean pushed = GLIB(g_thread_pool_push)(pool, task, error));
    return pushed;
}

void g_thread_pool_free(GThreadPool *pool, gboolean immediate, gboolean wait)
{
    UNSEEN(gpointer data = pool->user_data);
    UNSEEN(GLIB(g_thread_pool_free)(pool, immediate, wait));
    __tsan_acquire(data);
}

typedef struct {
    GSourceFunc function;
    gpointer data;
} Idle;

static gboolean run_idle(gpointer data)
{
    __tsan_acquire(data);
    const Idle *idle = data;
    return idle->function(idle->data);
}

guint g_idle_add(GSourceFunc function, gpointer data)
{
    Idle *idle = g_memdup2(&(Idle){function, data}, sizeof *idle);
    __tsan_release(idle);
    UNSEEN(guint id = g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, run_idle, idle, g_free));
    return id;
}

/* GLib works each of these out once, under a lock, for every thread to read. */
#define CACHED(name, parameters, arguments)                                                        \
    const char *name parameters                                                                    \
    {                                                                                              \
        UNSEEN(const char *text = GLIB(name) arguments);                                           \
        return text;                                                                               \
    }

CACHED(g_get_home_dir, (void), ())
CACHED(g_get_tmp_dir, (void), ())
CACHED(g_get_user_cache_dir, (void), ())
CACHED(g_get_user_config_dir, (void), ())
CACHED(g_get_user_data_dir, (void), ())
CACHED(g_intern_string, (const char *name), (name))
CACHED(g_strerror, (int code), (code))
CACHED(g_uri_peek_scheme, (const char *uri), (uri))
