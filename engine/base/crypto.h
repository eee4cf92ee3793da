#pragma once

#include <sodium.h>

/* libsodium wants this before any of its ciphers, hashes or random numbers. From any thread, and as
 * often as is convenient. */
void ms_crypto_start(void);
