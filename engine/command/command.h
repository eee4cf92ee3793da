/* The command table. One record says all there is to say about a command: the parser, the help, the
 * manual and completion are derived from it. */
#pragma once

#include "base/host.h"
#include "base/json.h"

typedef struct MsCall MsCall;

typedef enum {
    MS_PARAM_TEXT,
    MS_PARAM_FLAG,
    MS_PARAM_COUNT, /* a whole number from 1 */
    MS_PARAM_INTEGER,
    MS_PARAM_NUMBER,
    MS_PARAM_DURATION, /* read as seconds */
    MS_PARAM_DOMAIN,   /* read as by ms_domain_parse */
    MS_PARAM_URL,      /* read as by ms_url_from_user */
    MS_PARAM_FILE,
} MsParamType;

typedef enum {
    MS_PARAM_POSITIONAL = 1 << 0, /* it may still be given as --name */
    MS_PARAM_REQUIRED = 1 << 1,
    MS_PARAM_REPEATED = 1 << 2,  /* read as an array */
    MS_PARAM_STDIN = 1 << 3,     /* "-" stands for the host's input */
    MS_PARAM_OF_PLUGIN = 1 << 4, /* kept apart, so that its name cannot clash with an option's */
} MsParamFlags;

typedef struct {
    const char *name;
    MsParamType type;
    const char *placeholder; /* stands for the value in help, such as "FILE" */
    const char *help;
    MsParamFlags flags;
    char letter;                /* its short form, if it has one */
    const char *fallback;       /* the default, as it would be typed */
    const char *variable;       /* an environment variable that comes before the default */
    const char *const *choices; /* all that it accepts */
    GStrv (*suggest)(void);     /* what completion offers */
    const char *needs;          /* another parameter, without which this one has no meaning */
    const char *excludes;       /* parameters that share this word cannot be combined */
} MsParam;

typedef enum {
    MS_EFFECT_READS,
    MS_EFFECT_CHANGES,
} MsEffect;

#define MS_PARAM_GROUPS 5

typedef struct {
    const char *path; /* the words that select it, such as "sites sign" */
    const char *summary;
    const char *details;
    /* Arrays, each ended by {0}. Every command also takes ms_common_params. */
    const MsParam *params[MS_PARAM_GROUPS];
    const char *const *examples; /* without the program's name; ended by NULL */
    MsEffect effect;
    gboolean hidden;
    /* The parameters that an agent may give through MCP, ended by NULL. Without this list the
     * command is not offered at all. */
    const char *const *for_agents;
    /* Leaves its result in the call, even if it then fails. `error` is never NULL. */
    gboolean (*run)(MsCall *call, GError **error);
} MsCommand;

#define MS_EXAMPLES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define MS_FOR_AGENTS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define MS_PARAMS(...) ((const MsParam[]){__VA_ARGS__, {0}})

/* Each command/family/NAME.c defines one of these, as ms_NAME_family. */
typedef struct {
    const char *title;         /* families that share one are listed together */
    int rank;                  /* its place in the help */
    const MsCommand *commands; /* ended by {0} */
} MsFamily;

extern const MsParam ms_common_params[];

/* Ordered by rank, and ended by NULL. */
const MsFamily *const *ms_families(void);

/* Every built-in command, in the order of the help, and ended by NULL. */
const MsCommand *const *ms_commands(void);

const MsCommand *ms_command_find(const char *path);

/* The words that can follow `path` ("" for the first) on the way to a listed command. */
GStrv ms_command_next_words(const char *path);

/* Of const MsParam: the command's own, and then, if `common`, those that all commands share. */
GPtrArray *ms_command_params(const MsCommand *command, gboolean common);

/* Whether the command has an option of this name, as against an argument or none. */
gboolean ms_command_takes(const MsCommand *command, const char *option);
