/* The address on a CDP message, read without parsing the rest, so that relaying a 50 MB reply costs
 * no more than copying it. Chromium and our client both write "id" or "method" first, and
 * "sessionId" last. */
#pragma once

#include <glib.h>

#define MS_ENVELOPE_NAME_SIZE 96

typedef struct {
    int id;                              /* 0 in an event */
    gsize after_id;                      /* the offset of what follows the id's digits */
    char method[MS_ENVELOPE_NAME_SIZE];  /* empty in a reply */
    char session[MS_ENVELOPE_NAME_SIZE]; /* empty for the browser itself */
} MsEnvelope;

/* Appends a call. `params` and its values are as for ms_json_build. */
void ms_envelope_write_call(GString *out, int id, const char *session, const char *method,
                            const char *params, va_list values) G_GNUC_PRINTF(5, 0);

/* FALSE if the text starts like no CDP message. */
gboolean ms_envelope_read(MsEnvelope *envelope, const char *text, gsize length);
