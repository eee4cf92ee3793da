#include "base/crypto.h"

#include <glib.h>

void ms_crypto_start(void)
{
    if (sodium_init() < 0)
        g_error("libsodium cannot start");
}
