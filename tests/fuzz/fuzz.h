/* Each file of targets/ feeds one of our parsers, and aborts if a rule is broken. */
#pragma once

#include "base/json.h"
#include "os/stream.h"
#include "store/store.h"

/* `text` has a NUL after its `length` bytes. */
void ms_fuzz(const char *text, gsize length);

/* A stream that holds `text`, with each line break as the NUL that ends a message. Its other end,
 * which keeps it open, goes to `peer`. */
MsStream *ms_fuzz_stream(const char *text, gsize length, MsStream **peer);

/* Stops `store` from waiting for the disk or for other processes, and returns it. */
MsStore *ms_fuzz_hasten(MsStore *store);

/* Aborts unless `text` is valid UTF-8 that cannot steer a terminal. */
void ms_fuzz_assert_printable(const char *text);

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size);
