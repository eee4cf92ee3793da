#include "site/starter.h"

#include "base/error.h"
#include "base/resource.h"
#include "base/url.h"
#include "page/navigate.h"
#include "page/script.h"
#include "page/survey.h"
#include "page/traffic.h"
#include "page/wait.h"
#include "site/site.h"
#include "store/home.h"

#define COMMAND "list"
#define SCHEMA "plugin.schema.json"
#define LOAD_SECONDS 10
/* A list that a script draws is there once the page has been still for this long. */
#define STILL_SECONDS 0.5
#define LONGEST_SETTLING_SECONDS 5

/* Returns the domain of `url`, if it has no plugin yet. */
static char *claim_domain(const char *url, GError **error)
{
    g_autoptr(GUri) parsed = ms_url_parse(url, error);
    if (!parsed)
        return NULL;
    const char *domain = ms_host_to_domain(g_uri_get_host(parsed));
    g_auto(GStrv) taken = ms_site_domains();
    if (!g_strv_contains((const char *const *)taken, domain))
        return g_strdup(domain);
    ms_error_set(error, MS_ERROR_FAILED, "plugin_exists", "there is already a plugin for %s",
                 domain);
    ms_error_set_hint(error, "See its commands with `monosurf %s`, and add yours to its file",
                      domain);
    return NULL;
}

static MsJson *look_at(MsPage *page, const char *url, MsDeadline deadline, GError **error)
{
    g_autoptr(MsTraffic) traffic = ms_traffic_new(page);
    if (!ms_page_navigate(page, url, deadline, error) ||
        !ms_page_wait_loaded(page, ms_deadline_within(deadline, LOAD_SECONDS), deadline, error))
        return NULL;
    g_autoptr(MsJson) no_signs = ms_json_new_object();
    g_autoptr(MsJson) last = NULL;
    MsDeadline end = ms_deadline_in(LONGEST_SETTLING_SECONDS);
    MsDeadline changed = 0;
    do {
        MsJson *survey = ms_page_survey(page, no_signs, last, deadline, error);
        if (!survey)
            return NULL;
        changed = ms_json_equal(survey, last) ? changed : ms_deadline_in(0);
        ms_json_free(last);
        last = survey;
    } while (!ms_traffic_is_quiet(traffic, changed, STILL_SECONDS) && !ms_deadline_passed(end));

    if (!ms_json_get_boolean(last, "challenge"))
        return ms_page_call(page, deadline, error, "propose", "[]");
    ms_error_set(error, MS_ERROR_NAVIGATION, "challenge", "the site showed a challenge page");
    ms_error_set_hint(error, "Try --headed, or pass it yourself with `monosurf login DOMAIN`");
    return NULL;
}

/* Braces in the address must not read as variables. */
static GString *url_template(const char *url)
{
    g_autoptr(GUri) parsed = ms_url_parse(url, NULL);
    GString *template = g_string_new(g_uri_get_path(parsed));
    if (g_uri_get_query(parsed))
        g_string_append_printf(template, "?%s", g_uri_get_query(parsed));
    if (g_uri_get_fragment(parsed))
        g_string_append_printf(template, "#%s", g_uri_get_fragment(parsed));
    g_string_replace(template, "{", "%7B", 0);
    return template;
}

static MsJson *compose(const char *url, const MsJson *proposal)
{
    g_autofree char *origin = ms_url_origin(url);
    g_autoptr(GString) path = url_template(url);
    return ms_json_build(
        "{'$schema':%s,'description':%p,'base_url':%s,'tags':[],'commands':{'" COMMAND "':"
        "{'description':'The items on the page','url':%s,'wait':%p,'extract_js':%p,'shape':%p}},"
        "'display':{'" COMMAND "':{'template':%p}}}",
        "../" SCHEMA, ms_json_get(proposal, "title"), origin, path->str,
        ms_json_get(proposal, "selector"), ms_json_get(proposal, "script"),
        ms_json_get(proposal, "shape"), ms_json_get(proposal, "template"));
}

MsJson *ms_starter_create(const MsSessionOptions *options, const MsHost *host, GError **error)
{
    g_autofree char *asked = claim_domain(options->url, error);
    g_autoptr(MsSession) session = asked ? ms_session_open(options, host, error) : NULL;
    if (!session)
        return NULL;
    MsPage *page = ms_session_page(session);
    g_autoptr(MsJson) proposal = look_at(page, options->url, ms_session_deadline(session), error);
    /* The plugin is for the site that answered, which a redirect may have changed. */
    g_autofree char *domain = proposal ? claim_domain(ms_page_url(page), error) : NULL;
    if (!domain)
        return NULL;

    g_autoptr(MsJson) document = compose(ms_page_url(page), proposal);
    g_autofree char *name = g_strconcat(domain, ".json", NULL);
    g_autofree char *path = ms_home_path("sites", name, NULL);
    g_autofree char *schema = ms_home_path(SCHEMA, NULL);
    if (!ms_file_store(schema, ms_resource_get("docs/" SCHEMA), -1, error) ||
        !ms_site_write(path, domain, document, &(MsProvenance){MS_SOURCE_LOCAL}, error))
        return NULL;
    return ms_json_build("{'domain':%s,'path':%s,'command':'" COMMAND
                         "','selector':%p,'items':%p,'fields':%p}",
                         domain, path, ms_json_get(proposal, "selector"),
                         ms_json_get(proposal, "count"), ms_json_get(proposal, "fields"));
}
