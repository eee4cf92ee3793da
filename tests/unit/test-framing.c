#include "cdp/channel.h"
#include "cdp/envelope.h"

static void test_messages_survive_any_split(void)
{
    for (int round = 0; round < 40; round++) {
        g_autoptr(MsStream) writer = NULL;
        MsStream *reader = NULL;
        g_assert_true(ms_stream_pair(&writer, &reader, NULL));
        g_autoptr(MsChannel) channel = ms_channel_new(reader);

        g_autoptr(GString) sent = g_string_new(NULL);
        for (int i = 0; i < 12; i++) {
            g_autofree char *message =
                g_strnfill(g_test_rand_int_range(0, 1 << (i + 9)), (char)('a' + i));
            g_string_append_len(sent, message, (gssize)strlen(message) + 1);
        }
        g_autoptr(GString) received = g_string_new(NULL);
        for (gsize done = 0; received->len < sent->len;) {
            gsize piece = g_test_rand_int_range(1, 1 << g_test_rand_int_range(1, 18));
            if (done < sent->len)
                done += ms_stream_write(writer, sent->str + done, MIN(piece, sent->len - done));
            g_assert_true(ms_channel_receive(channel, NULL));
            gsize length = 0;
            for (const char *text; (text = ms_channel_next(channel, &length, NULL));)
                g_string_append_len(received, text, (gssize)length + 1);
        }
        g_assert_cmpmem(received->str, received->len, sent->str, sent->len);
    }
}

static void test_the_address_is_the_outermost_one(void)
{
    static const struct {
        const char *text;
        int id;
        const char *method;
        const char *session;
    } cases[] = {
        {"{\"id\":12,\"result\":{},\"sessionId\":\"AB\"}", 12, "", "AB"},
        {"{\"id\":3,\"method\":\"Page.enable\",\"params\":{}}", 3, "Page.enable", ""},
        {"{\"method\":\"A.b\",\"params\":{\"id\":1,\"sessionId\":\"IN\"}}", 0, "A.b", ""},
        {"{\"id\":1,\"result\":{},\"x\":\",\\\"sessionId\\\":\\\"IN\"}", 1, "", ""},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        MsEnvelope envelope;
        g_assert_true(ms_envelope_read(&envelope, cases[i].text, strlen(cases[i].text)));
        g_assert_cmpint(envelope.id, ==, cases[i].id);
        g_assert_cmpstr(envelope.method, ==, cases[i].method);
        g_assert_cmpstr(envelope.session, ==, cases[i].session);

        for (gsize length = 0; length < strlen(cases[i].text); length++) {
            g_autofree char *cut = g_memdup2(cases[i].text, length + !length);
            ms_envelope_read(&envelope, cut, length);
            g_assert_cmpuint(envelope.after_id, <=, length);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/framing/split", test_messages_survive_any_split);
    g_test_add_func("/framing/address", test_the_address_is_the_outermost_one);
    return g_test_run();
}
