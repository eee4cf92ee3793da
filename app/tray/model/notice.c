#include "model/notice.h"

#include "base/deadline.h"
#include "model/state.h"

#define MOST_NOTICES 8
#define DONE_SECONDS 8
#define MUTED_SECONDS (10 * 60)

typedef struct {
    MsNotice notice;
    GStringChunk *texts;
    guint timer;
} Entry;

static struct {
    GApplication *application;
    MsTrayAction *show;
    GList *entries;
    GHashTable *muted; /* of MsDeadline, by title */
} notices;

static Entry *find(const char *title)
{
    for (GList *link = notices.entries; link; link = link->next)
        if (g_str_equal(((Entry *)link->data)->notice.title, title))
            return link->data;
    return NULL;
}

static void drop(Entry *entry)
{
    notices.entries = g_list_remove(notices.entries, entry);
    if (entry->notice.kind != MS_NOTICE_DONE)
        g_application_withdraw_notification(notices.application, entry->notice.title);
    g_clear_handle_id(&entry->timer, g_source_remove);
    g_string_chunk_free(entry->texts);
    g_free(entry);
}

void ms_notice_withdraw(const char *title)
{
    Entry *entry = find(title);
    if (!entry)
        return;
    drop(entry);
    ms_state_announce(MS_TOPIC_NOTICES);
}

static gboolean on_old(gpointer data)
{
    Entry *entry = data;
    entry->timer = 0;
    ms_notice_withdraw(entry->notice.title);
    return G_SOURCE_REMOVE;
}

static Entry *copy(const MsNotice *notice)
{
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){*notice, g_string_chunk_new(0)};
    const char **texts[] = {&entry->notice.title, &entry->notice.detail, &entry->notice.profile,
                            &entry->notice.domain};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = *texts[i] ? g_string_chunk_insert(entry->texts, *texts[i]) : NULL;
    if (notice->kind == MS_NOTICE_DONE)
        entry->timer = g_timeout_add_seconds(DONE_SECONDS, on_old, entry);
    return entry;
}

/* Some desktops read a body as markup and others do not, so a failure's text stays out of it. */
static void notify_of(const MsNotice *notice)
{
    g_autoptr(GNotification) notification = g_notification_new(notice->title);
    g_notification_set_body(notification, notice->kind == MS_NOTICE_FAILURE
                                              ? "Open MonoSurf to see why, and what to do."
                                              : notice->detail);
    g_notification_set_default_action(notification, "app.show");
    if (notice->action)
        g_notification_add_button_with_target(notification, notice->button, "app.follow", "s",
                                              notice->title);
    g_application_send_notification(notices.application, notice->title, notification);
}

void ms_notice_post(const MsNotice *notice, gboolean notify)
{
    const MsDeadline *muted = g_hash_table_lookup(notices.muted, notice->title);
    Entry *earlier = find(notice->title);
    if ((muted && !ms_deadline_passed(*muted)) ||
        (earlier && notice->kind != MS_NOTICE_DONE &&
         g_strcmp0(earlier->notice.detail, notice->detail) == 0))
        return;
    if (earlier)
        drop(earlier);
    notices.entries = g_list_prepend(notices.entries, copy(notice));
    Entry *oldest = g_list_nth_data(notices.entries, MOST_NOTICES);
    if (oldest)
        drop(oldest);
    if (notify)
        notify_of(notice);
    ms_state_announce(MS_TOPIC_NOTICES);
}

void ms_notice_follow(const char *title, G_GNUC_UNUSED const char *domain)
{
    const Entry *entry = find(title);
    if (!entry || !entry->notice.action) {
        notices.show(NULL, NULL);
        return;
    }
    MsTrayAction *action = entry->notice.action;
    g_autofree char *profile = g_strdup(entry->notice.profile);
    g_autofree char *site = g_strdup(entry->notice.domain);
    if (!entry->notice.is_settled)
        ms_notice_withdraw(title);
    action(profile, site);
}

void ms_notice_dismiss(const char *title, G_GNUC_UNUSED const char *domain)
{
    const Entry *entry = find(title);
    MsDeadline until = ms_deadline_in(MUTED_SECONDS);
    if (entry && entry->notice.kind == MS_NOTICE_OFFER && entry->notice.is_settled)
        g_hash_table_replace(notices.muted, g_strdup(title), g_memdup2(&until, sizeof until));
    ms_notice_withdraw(title);
}

const GList *ms_notices(void)
{
    return notices.entries;
}

static void withdraw_settled(G_GNUC_UNUSED gpointer data)
{
    g_autoptr(GList) entries = g_list_copy(notices.entries);
    for (GList *link = entries; link; link = link->next) {
        const MsNotice *notice = link->data;
        if (notice->is_settled && notice->is_settled(notice->profile, notice->domain))
            ms_notice_withdraw(notice->title);
    }
}

static void on_click(G_GNUC_UNUSED GSimpleAction *action, GVariant *title,
                     G_GNUC_UNUSED gpointer data)
{
    ms_notice_follow(title ? g_variant_get_string(title, NULL) : "", NULL);
}

void ms_notices_start(GApplication *application, MsTrayAction *show)
{
    static const GActionEntry clicks[] = {{"show", on_click}, {"follow", on_click, "s"}};
    notices.application = application;
    notices.show = show;
    notices.muted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_action_map_add_action_entries(G_ACTION_MAP(application), clicks, G_N_ELEMENTS(clicks), NULL);
    ms_state_observe(MS_TOPIC_LISTINGS, withdraw_settled, NULL);
}

void ms_notices_end(void)
{
    while (notices.entries)
        drop(notices.entries->data);
}
