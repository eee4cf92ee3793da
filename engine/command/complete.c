#include "command/complete.h"

#include "command/select.h"
#include "command/site-command.h"
#include "command/words.h"
#include "site/site.h"

static void offer(GString *out, const char *typed, const char *const *candidates)
{
    for (; candidates && *candidates; candidates++)
        if (g_str_has_prefix(*candidates, typed))
            g_string_append_printf(out, "%s\n", *candidates);
}

static void offer_owned(GString *out, const char *typed, GStrv candidates)
{
    offer(out, typed, (const char *const *)candidates);
    g_strfreev(candidates);
}

static void offer_values(GString *out, const char *typed, const MsParam *param)
{
    offer(out, typed, param->choices);
    if (param->suggest)
        offer_owned(out, typed, param->suggest());
    else if (param->type == MS_PARAM_DOMAIN)
        offer_owned(out, typed, ms_site_domains());
}

static void offer_params(GString *out, const char *typed, const char *previous, GPtrArray *params)
{
    const MsParam *option = ms_word_is_option(previous) && !strchr(previous, '=')
                                ? ms_word_find_param(previous, params)
                                : NULL;
    if (option && option->type != MS_PARAM_FLAG) {
        offer_values(out, typed, option);
        return;
    }
    for (guint i = 0; i < params->len; i++) {
        const MsParam *param = params->pdata[i];
        g_autofree char *name = g_strconcat("--", param->name, NULL);
        if (*typed == '-' &&
            (param->flags & MS_PARAM_OF_PLUGIN || !(param->flags & MS_PARAM_POSITIONAL)))
            offer(out, typed, (const char *[]){name, NULL});
        else if (*typed != '-' && param->flags & MS_PARAM_POSITIONAL)
            offer_values(out, typed, param);
    }
}

void ms_complete_append(GString *out, const char *const *words)
{
    g_auto(GStrv) before = g_strdupv((GStrv)words);
    guint count = g_strv_length(before) - 1;
    g_autofree char *typed = g_steal_pointer(&before[count]);
    const char *const *argv = (const char *const *)before;
    const char *previous = count > 0 ? argv[count - 1] : "";

    guint first = ms_words_next_positional(argv, 0);
    gboolean on_second = argv[first] && !argv[ms_words_next_positional(argv, first + 1)];
    g_autoptr(MsCall) call = ms_call_new(&(MsHost){0});
    g_autoptr(GPtrArray) rest = argv[first] ? ms_call_select(call, argv, NULL) : NULL;

    if (!argv[first] && *typed != '-') {
        offer_owned(out, typed, ms_command_next_words(""));
        offer_owned(out, typed, ms_site_domains());
        return;
    }
    g_autoptr(GPtrArray) params = ms_command_params(rest ? call->command : &(MsCommand){0}, TRUE);
    offer_params(out, typed, previous, params);
    if (on_second && !ms_word_is_option(previous))
        offer_owned(out, typed,
                    call->site ? ms_site_command_siblings(call->site)
                               : ms_command_next_words(argv[first]));
}
