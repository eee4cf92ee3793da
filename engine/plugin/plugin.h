/* A site plugin, checked and with its references resolved. docs/plugins.md describes the format.
 * Members that are const point into `document`. */
#pragma once

#include "base/file.h"
#include "base/json.h"

#define MS_PLUGIN_MAX_SIZE (4 * MS_MIB)

typedef enum {
    MS_ARG_STRING,
    MS_ARG_INTEGER,
    MS_ARG_NUMBER,
    MS_ARG_BOOLEAN,
} MsArgType;

typedef struct {
    char *name;
    MsArgType type;
    const MsJson *fallback;
    const char *help;
    const MsJson *example; /* for `sites test`, or NULL */
    const MsJson *pattern; /* one or several that the value must match, or NULL */
    gboolean required;
    /* When it is not given, it has the value of the first argument. */
    gboolean mirrors_first;
} MsArg;

typedef enum {
    MS_ACTION_CLICK,
    MS_ACTION_TYPE,
    MS_ACTION_WAIT,
    MS_ACTION_SLEEP,
    MS_ACTION_JS,
    MS_ACTION_PW,
} MsActionKind;

/* By MsActionKind, and ended by NULL. */
extern const char *const ms_action_names[];

typedef struct {
    MsActionKind kind;
    const MsJson *target; /* a locator; for `type` it may be NULL */
    char *text;           /* the text or script */
    double milliseconds;
    double wait_timeout;
    const char *otherwise; /* what it means if the target never appears, or NULL */
    gboolean mouse;
    gboolean sends;
} MsAction;

/* At most one of `next`, `param` and `scroll` is set. */
typedef struct {
    const MsJson *next;
    const char *param;
    gint64 first;
    gint64 step;
    const MsJson *scroll;
    const MsJson *until;
    guint at_least;
} MsPaging;

typedef struct {
    const char *template; /* NULL shows every field */
    const char *indent;   /* the field that holds an item's depth, or NULL */
    gboolean table;
} MsDisplay;

typedef struct {
    const char *name;
    const char *description;
    GArray *args; /* of MsArg, in the order that they are typed */
    gboolean declares_args;
    GStrv urls; /* templates, in order of preference */
    gboolean fetches;
    gboolean needs_login;

    /* Locators, or NULL. With no `wait`, the page must load. */
    const MsJson *wait;
    const MsJson *empty;
    const MsJson *missing;
    double wait_timeout;

    char *extract_js;
    const MsJson *shape;
    MsPaging paging;

    gboolean writes;
    GArray *actions; /* of MsAction */
    gboolean pastes;
    gboolean accepts_dialogs;
    const MsJson *evidence;

    MsDisplay display;
} MsPluginCommand;

typedef struct {
    const MsJson *cookies; /* the names of the login cookies, or NULL */
    const char *login_url;
    const MsJson *banner; /* locators */
    const MsJson *wall;
    const MsJson *wall_urls;
} MsAuth;

typedef struct {
    char *domain;
    MsJson *document;
    const char *description;
    GUri *base_url;
    GStrv origins; /* further hosts, normalised */
    const MsJson *tags;
    MsAuth auth;
    const MsJson *challenge; /* a locator */
    GPtrArray *commands;     /* of MsPluginCommand, by name */
} MsPlugin;

/* Takes over `document`. An error names the place in it, such as commands.top.wait. A host that
 * is not the plugin's own is MS_ERROR_REFUSED. */
MsPlugin *ms_plugin_new(const char *domain, MsJson *document, GError **error);
void ms_plugin_free(MsPlugin *plugin);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsPlugin, ms_plugin_free)

/* NULL if it has no such command. */
const MsPluginCommand *ms_plugin_command(const MsPlugin *plugin, const char *name);

/* The action that is marked as the one that sends, or NULL. */
const MsAction *ms_plugin_command_sender(const MsPluginCommand *command);

/* A command that writes, or that has actions whatever it declares, needs the write grant. */
gboolean ms_plugin_command_acts(const MsPluginCommand *command);
