#include "store/profile-option.h"

/* Of the characters that a name may have, only the space means anything to a shell. */
char *ms_profile_option(const MsProfile *profile)
{
    return g_strdup_printf(strchr(profile->name, ' ') ? "--profile \"%s\"" : "--profile %s",
                           profile->name);
}
