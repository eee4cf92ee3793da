/* Keys, as the parameters of Input.dispatchKeyEvent but for its type. */
#pragma once

#include "base/json.h"

/* Reads a key's name or character, after any modifiers: "Enter", "a", "Control+Shift+ArrowLeft".
 * Names ignore case. */
MsJson *ms_key_parse(const char *text, GError **error);

/* The key that types a character. */
MsJson *ms_key_for_character(gunichar character);

/* Whether it would paste what the person has copied. */
gboolean ms_key_pastes(const MsJson *key);
