/* Domains and web addresses. Hosts are compared after parsing, never as text. */
#pragma once

#include <glib.h>

/* A host in lower-case ASCII, or NULL if `text` is no host name or IP address. */
char *ms_host_normalise(const char *text);

/* `host` without a leading "www.", as a pointer into it. */
const char *ms_host_to_domain(const char *host);

/* The name of a site from what a person typed: capitals, "www.", a scheme, a port and a trailing
 * slash are all dropped. The result is safe as a file name. */
char *ms_domain_parse(const char *text, GError **error);

/* Parses an absolute http or https URL, with its host normalised and its escapes left alone. */
GUri *ms_url_parse(const char *text, GError **error);

/* The URL's port, or its scheme's. */
int ms_url_port(GUri *url);

/* Such as "https://example.com:8443", as a browser writes it; NULL unless `url` is http or https.
 */
char *ms_url_origin(const char *url);

gboolean ms_host_is_loopback(const char *host);

/* Completes an address as an address bar would: "example.com" gets https, "localhost:8080" http. */
char *ms_url_from_user(const char *text, GError **error);

/* For messages: without the user name, password, query and fragment, which can hold secrets. */
char *ms_url_for_display(const char *text);
