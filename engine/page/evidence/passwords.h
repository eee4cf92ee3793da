/* Masks what password inputs have held, under whatever name a page sends it. */
#pragma once

#include "base/json.h"

typedef struct MsPasswords MsPasswords;

MsPasswords *ms_passwords_new(void);
void ms_passwords_free(MsPasswords *passwords);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsPasswords, ms_passwords_free)

void ms_passwords_add(MsPasswords *passwords, const char *value);

/* Takes any event of an observer with MS_OBSERVE_PASSWORDS. */
void ms_passwords_feed(MsPasswords *passwords, const char *method, const MsJson *params);

/* Finds them as they are, and as URLs, forms and JSON spell them. A short one would turn up
 * everywhere, so it counts only where it is not part of a longer word or path. */
char *ms_passwords_mask(const MsPasswords *passwords, const char *text);

/* The same, in place, for the texts of a request's record or a console message. */
void ms_passwords_mask_record(const MsPasswords *passwords, MsJson *record);
