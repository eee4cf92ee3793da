#include "fuzz.h"

#include "native-host/frame.h"
#include "native-host/request.h"

#include <stdio.h>
#include <unistd.h>

static void answer(const GString *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsSecretJson) request =
        ms_json_parse(text->str, (gssize)text->len, MS_JSON_STRICT, &error);
    g_autoptr(MsJson) reply = request ? ms_request_answer(request, &error) : NULL;
    /* No bridge is armed. */
    g_assert_null(reply);
    g_assert_nonnull(error);
}

void ms_fuzz(const char *text, gsize length)
{
    /* Megabytes that are announced and never sent cost much time, and reach no other code. */
    if (length > 3 && text[2] && !text[3])
        return;
    static int input;
    if (!input)
        dup2(input = fileno(tmpfile()), STDIN_FILENO);
    g_assert_cmpint(pwrite(input, text, length, 0), ==, length);
    g_assert_no_errno(ftruncate(input, (off_t)length));
    lseek(input, 0, SEEK_SET);

    for (MsSecretBuffer *frame; (frame = ms_frame_read(NULL));) {
        g_autoptr(MsSecretBuffer) owned = frame;
        answer(owned);
    }
}
