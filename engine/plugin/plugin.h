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
    char *text; /* the selector, text or script */
    double milliseconds;
} MsAction;

typedef struct {
    const char *template; /* NULL shows every field */
    const char *indent;   /* the field that holds an item's depth, or NULL */
} MsDisplay;

typedef struct {
    const char *name;
    const char *description;
    const char *url;
    const char *wait; /* NULL waits for the page to load */
    double wait_timeout;
    char *extract_js;
    gboolean writes;
    GArray *args;    /* of MsArg, in the order that they are typed */
    GArray *actions; /* of MsAction */
    MsDisplay display;
} MsPluginCommand;

typedef struct {
    const MsJson *cookies; /* the names of the login cookies, or NULL */
    const char *login_url;
    const char *wall;
} MsAuth;

typedef struct {
    char *domain;
    MsJson *document;
    const char *description;
    GUri *base_url;
    GStrv origins; /* further hosts, normalised */
    const MsJson *tags;
    MsAuth auth;
    GPtrArray *commands; /* of MsPluginCommand, by name */
} MsPlugin;

/* Takes over `document`. An error names the place in it, such as commands.top.wait. A host that
 * is not the plugin's own is MS_ERROR_REFUSED. */
MsPlugin *ms_plugin_new(const char *domain, MsJson *document, GError **error);
void ms_plugin_free(MsPlugin *plugin);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsPlugin, ms_plugin_free)

/* NULL if it has no such command. */
const MsPluginCommand *ms_plugin_command(const MsPlugin *plugin, const char *name);

/* A command that writes, or that has actions whatever it declares, needs the write grant. */
gboolean ms_plugin_command_acts(const MsPluginCommand *command);
