#include "base/secret.h"

#include "base/json-private.h"

#include <sodium.h>

static void wipe(char *text)
{
    if (text)
        sodium_memzero(text, strlen(text));
}

void ms_secret_free(MsSecret *text)
{
    wipe(text);
    g_free(text);
}

void ms_secret_buffer_free(MsSecretBuffer *buffer)
{
    sodium_memzero(buffer->str, buffer->len);
    g_string_free(buffer, TRUE);
}

static void wipe_strings(MsJson *value)
{
    wipe((char *)ms_json_string(value));
    wipe(ms_json_packed_lines(value));
    ms_json_foreach(member, value)
        wipe_strings(member);
}

void ms_secret_json_free(MsSecretJson *value)
{
    wipe_strings(value);
    ms_json_free(value);
}
