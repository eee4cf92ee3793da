/* One use of a command: what it was given, and what it gave back. */
#pragma once

#include "command/command.h"

typedef enum {
    MS_FORMAT_TEXT,
    MS_FORMAT_JSON,
    MS_FORMAT_JSONL,
    MS_FORMAT_CSV,
    MS_FORMAT_MARKDOWN,
} MsFormat;

typedef struct MsSiteCommand MsSiteCommand;

struct MsCall {
    const MsHost *host;
    const MsCommand *command;
    MsSiteCommand *site; /* holds `command`, if that is a plugin's */
    MsJson *values;      /* by parameter name, defaults included */
    MsJson *plugin_values;
    MsFormat format;

    MsJson *result;
    /* What people read in place of `result`, if the handler wrote any. */
    GString *text;
    /* The text is data, such as HTML, which only a terminal needs to be protected from. */
    gboolean verbatim;
    /* A PNG for a confined host, which shows it in place of a file. */
    GBytes *picture;
};

MsCall *ms_call_new(const MsHost *host);
void ms_call_free(MsCall *call);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsCall, ms_call_free)

/* Parses a command line (without the program's name) and runs it. There may be a result to show
 * even if it fails. `error` must not be NULL. */
gboolean ms_call_run(MsCall *call, const char *const *argv, GError **error);

/* Whether the call's text is help, and so holds none of a page's words. */
gboolean ms_call_is_about_usage(const MsCall *call);

/* For handlers: a parameter's value, or NULL, FALSE or 0 if it has none. */
const MsJson *ms_call_value(const MsCall *call, const char *name);
const char *ms_call_string(const MsCall *call, const char *name);
gboolean ms_call_flag(const MsCall *call, const char *name);
double ms_call_number(const MsCall *call, const char *name);

/* Takes over the result, and returns whether there is one: `return ms_call_return(call, f())`. */
gboolean ms_call_return(MsCall *call, MsJson *result);

/* The call's text, to append to. */
GString *ms_call_text(MsCall *call);

/* Adds a line to the call's text. */
void ms_call_say(MsCall *call, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Hands the host one item now, ahead of the end: as `line` in the text format if that is not
 * NULL, and otherwise as a line of JSON. Fails if nobody reads any more. */
gboolean ms_call_emit(MsCall *call, const MsJson *item, const char *line, GError **error);
