/* The Windows layer, against the system. The program is also its own child: see play_child. */
#include <winsock2.h>

#include "base/error.h"
#include "base/file.h"
#include "os/autostart.h"
#include "os/browser-places.h"
#include "os/inspect.h"
#include "os/keyring.h"
#include "os/lock.h"
#include "os/path.h"
#include "os/process.h"
#include "os/socket.h"
#include "os/stamp.h"
#include "os/windows/registry.h"

#include <stdio.h>
#include <wincrypt.h>

#define PATIENCE ms_deadline_in(120)
#define CURRENT_VERSION "Software\\Microsoft\\Windows\\CurrentVersion"

static const char *self;
static const char *folder;

static char *in_folder(const char *name)
{
    return g_build_filename(folder, name, NULL);
}

static void read_all(MsStream *stream, void *buffer, gsize size)
{
    for (gsize done = 0; done < size;) {
        GPollFD input = ms_stream_readable(stream);
        g_assert_true(ms_wait(&input, 1, NULL, PATIENCE, NULL));
        gssize count = ms_stream_read(stream, (char *)buffer + done, size - done);
        g_assert_cmpint(count, >=, 0);
        done += count;
    }
}

static void assert_ends(MsStream *stream)
{
    char byte = 0;
    gssize count = 0;
    GPollFD input = ms_stream_readable(stream);
    while (count == 0 && ms_wait(&input, 1, NULL, PATIENCE, NULL))
        count = ms_stream_read(stream, &byte, 1);
    g_assert_cmpint(count, ==, -1);
}

/* Starts a child in a role, and returns once it has sent a number, which says that it is ready. */
static MsProcess *start_child(const char *const *argv, int *number)
{
    g_autoptr(MsStream) stream = NULL;
    MsProcess *child = ms_process_spawn(&(MsSpawn){.argv = argv, .stream = &stream}, NULL);
    g_assert_nonnull(child);
    read_all(stream, number, sizeof *number);
    return child;
}

static int play_child(const char *role, char **words)
{
    if (g_str_equal(role, "print")) {
        g_autofree char *text = g_strjoinv("|", words);
        return fputs(text, stdout) < 0;
    }
    int number = 0;
    if (g_str_equal(role, "lock"))
        number = ms_lock_acquire(*words, NULL, 0, NULL) != NULL;
    else if (g_str_equal(role, "open"))
        number = ms_handle_open(*words, GENERIC_WRITE, OPEN_ALWAYS) != NULL;
    else if (g_str_equal(role, "window"))
        number = CreateWindowA("STATIC", "", 0, 0, 0, 1, 1, NULL, NULL, NULL, NULL) != NULL;
    else if (g_str_equal(role, "parent")) {
        PROCESS_INFORMATION helper = {0};
        char line[] = "helper rest";
        CreateProcessA(self, line, NULL, NULL, FALSE, 0, NULL, NULL,
                       &(STARTUPINFOA){.cb = sizeof(STARTUPINFOA)}, &helper);
        number = (int)helper.dwProcessId;
    }
    if (!g_str_equal(role, "rest"))
        ms_stream_write_all(ms_process_parent_stream(), &number, sizeof number, NULL, PATIENCE);
    if (!g_str_equal(role, "window"))
        Sleep(INFINITE);
    MSG message;
    while (GetMessageW(&message, NULL, 0, 0) > 0 && message.message != WM_CLOSE)
        continue;
    return 7;
}

static void test_arguments_arrive_unchanged(void)
{
    static const char *const pieces[] = {"\\", "\"", " ",   "\t", "a", "é",
                                         "日", "😀",  "%X%", "&",  "*"};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, self, "print", NULL);
    for (int i = 0; i < 200; i++) {
        g_autoptr(GString) word = g_string_new(NULL);
        for (int length = g_test_rand_int_range(0, 7); length > 0; length--)
            g_string_append(word, pieces[g_test_rand_int_range(0, G_N_ELEMENTS(pieces))]);
        g_strv_builder_add(builder, word->str);
    }
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autofree char *expected = g_strjoinv("|", argv + 2);
    g_autofree char *printed = ms_process_output((const char *const *)argv, PATIENCE);
    g_assert_cmpstr(printed, ==, expected);
}

static void test_batch_file_is_refused(void)
{
    g_autofree char *script = in_folder("browser.cmd");
    g_autoptr(GError) error = NULL;
    g_assert_true(ms_file_store(script, "exit", -1, NULL));
    g_assert_null(ms_process_spawn(&(MsSpawn){.argv = (const char *[]){script, NULL}}, &error));
    g_assert_nonnull(strstr(error->message, "not an .exe"));
}

static void test_kill_ends_the_whole_job(void)
{
    int pid = 0;
    g_autoptr(MsProcess) child = start_child((const char *[]){self, "parent", NULL}, &pid);
    g_autoptr(MsProcess) helper = ms_process_find(pid);
    g_assert_false(ms_process_wait(helper, 0));
    ms_process_kill(child);
    g_assert_true(ms_process_wait(child, 0));
    g_assert_true(ms_process_wait(helper, PATIENCE));
}

static void test_interrupt_closes_windows(void)
{
    int shown = 0;
    g_autoptr(MsProcess) child = start_child((const char *[]){self, "window", NULL}, &shown);
    g_assert_true(shown);
    ms_process_interrupt(child);
    g_assert_true(ms_process_wait(child, PATIENCE));
    g_assert_cmpint(ms_process_status(child), ==, 7);
    g_assert_null(ms_process_name_crash(7));
    g_autofree char *crash = ms_process_name_crash((int)0xC0000005);
    g_assert_cmpstr(crash, ==, "exception 0xC0000005");
}

static void test_inspection(void)
{
    g_autofree char *data = in_folder("dätä 2");
    g_autofree char *similar = in_folder("dätä");
    g_autofree char *file = g_build_filename(data, "lockfile", NULL);
    g_assert_true(ms_folder_ensure(data, NULL) && ms_folder_ensure(similar, NULL));
    int opened = 0;
    const char *argv[] = {self, "open", file, NULL};
    g_autoptr(MsProcess) child = start_child(argv, &opened);
    int pid = ms_process_id(child);

    g_auto(GStrv) arguments = ms_inspect_arguments(pid);
    g_assert_cmpstrv(arguments, argv);
    g_assert_true(ms_inspect_is_same_user(pid));
    g_assert_true(ms_inspect_uses_folder(pid, data));
    g_assert_false(ms_inspect_uses_folder(pid, similar));
    ms_process_kill(child);

    WNDCLASSA kind = {.lpfnWndProc = DefWindowProcA, .lpszClassName = "Chrome_MessageWindow"};
    RegisterClassA(&kind);
    CreateWindowA(kind.lpszClassName, data, 0, 0, 0, 0, 0, HWND_MESSAGE, NULL, NULL, NULL);
    g_assert_cmpint(ms_inspect_profile_lock(data, NULL), ==, ms_process_own_id());
    g_assert_cmpint(ms_inspect_profile_lock(similar, NULL), ==, 0);
}

static void test_listener_is_found(void)
{
    WSADATA library;
    WSAStartup(MAKEWORD(2, 2), &library);
    struct sockaddr_in address = {AF_INET, .sin_addr.s_addr = g_htonl(INADDR_LOOPBACK)};
    SOCKET own = socket(AF_INET, SOCK_STREAM, 0);
    g_assert_cmpint(bind(own, (struct sockaddr *)&address, sizeof address), ==, 0);
    getsockname(own, (struct sockaddr *)&address, &(int){sizeof address});
    g_autoptr(GArray) before = ms_inspect_listeners(g_ntohs(address.sin_port));
    listen(own, 1);
    g_autoptr(GArray) after = ms_inspect_listeners(g_ntohs(address.sin_port));
    closesocket(own);

    g_assert_cmpuint(before->len, ==, 0);
    g_assert_cmpuint(after->len, ==, 1);
    const MsListenerFacts *found = &g_array_index(after, MsListenerFacts, 0);
    g_assert_cmpstr(found->address, ==, "127.0.0.1");
    g_assert_true(found->same_user);
    /* Wine cannot always name the process. */
    g_assert_true(found->pid == 0 || found->pid == ms_process_own_id());
}

static void test_full_stream_loses_nothing(void)
{
    MsStream *writer = NULL;
    g_autoptr(MsStream) reader = NULL;
    g_assert_true(ms_stream_pair(&writer, &reader, NULL));
    gsize size = 4 * MS_MIB;
    g_autofree char *sent = g_malloc(size);
    g_autofree char *received = g_malloc(size);
    for (gsize i = 0; i < size; i++)
        sent[i] = (char)(i % 251);

    gssize accepted = ms_stream_write(writer, sent, size);
    g_assert_true(accepted > 0 && (gsize)accepted < size);
    g_assert_cmpint(ms_stream_write(writer, sent, 1), ==, 0);
    ms_stream_free(writer);
    read_all(reader, received, accepted);
    g_assert_cmpmem(received, accepted, sent, accepted);
    assert_ends(reader);
    g_assert_cmpint(ms_stream_write(reader, sent, 1), ==, -1);
}

/* More than the 64 that Windows can wait for at once. */
static void test_callers_queue(void)
{
    g_autofree char *path = in_folder("socket");
    MsListener *listener = ms_listener_new(path, NULL);
    MsStream *callers[100];
    GPollFD sources[G_N_ELEMENTS(callers)];
    for (gsize i = 0; i < G_N_ELEMENTS(callers); i++) {
        g_assert_nonnull(callers[i] = ms_socket_connect(path));
        g_assert_cmpint(ms_stream_read(callers[i], &(char){0}, 1), ==, 0);
        sources[i] = ms_stream_readable(callers[i]);
    }
    MsStream *accepted[G_N_ELEMENTS(callers)];
    for (gsize i = 0; i < G_N_ELEMENTS(callers); i++) {
        GPollFD door = ms_listener_source(listener);
        g_assert_true(ms_wait(&door, 1, NULL, PATIENCE, NULL));
        g_assert_nonnull(accepted[i] = ms_listener_accept(listener));
    }
    g_assert_null(ms_listener_accept(listener));

    g_assert_cmpint(ms_stream_write(accepted[90], "x", 1), ==, 1);
    g_assert_true(ms_wait(sources, G_N_ELEMENTS(sources), NULL, PATIENCE, NULL));
    for (gsize i = 0; i < G_N_ELEMENTS(callers); i++)
        g_assert_cmpint(sources[i].revents != 0, ==, i == 90);
    ms_listener_free(listener);
    g_assert_null(ms_socket_connect(path));
}

static void test_lock_ends_with_its_holder(void)
{
    g_autofree char *path = in_folder("a.lock");
    g_autofree char *respelled = in_folder("A.LOCK");
    int held = 0;
    g_autoptr(MsProcess) holder = start_child((const char *[]){self, "lock", path, NULL}, &held);
    g_autoptr(GError) error = NULL;
    g_assert_true(held);
    g_assert_null(ms_lock_acquire(respelled, NULL, ms_deadline_in(0.05), &error));
    g_assert_error(error, MS_ERROR, MS_ERROR_TIMEOUT);
    ms_process_kill(holder);
    g_autoptr(MsLock) lock = ms_lock_acquire(path, NULL, PATIENCE, NULL);
    g_assert_nonnull(lock);

    g_autofree char *scratch = in_folder("scratch");
    g_assert_null(ms_lock_try_folder(scratch));
    g_assert_true(ms_folder_ensure(scratch, NULL));
    g_autoptr(MsLock) on_folder = ms_lock_try_folder(scratch);
    g_assert_nonnull(on_folder);
    g_assert_null(ms_lock_try_folder(scratch));
    g_assert_true(ms_file_remove(scratch, NULL));
}

static void test_paths(void)
{
    g_autofree char *path = in_folder("Plugin.json");
    g_autofree char *respelled = in_folder("plugin.JSON");
    g_autofree char *absent = ms_file_stamp(path);
    g_assert_true(ms_file_store(path, "1", -1, NULL));
    g_autofree char *first = ms_file_stamp(path);
    g_assert_true(ms_file_store(path, "2", -1, NULL));
    g_autofree char *second = ms_file_stamp(path);
    g_assert_cmpstr(absent, ==, "");
    g_assert_cmpstr(first, !=, second);
    g_assert_true(ms_path_is_same(path, respelled));
    g_assert_false(ms_path_is_same(path, folder));
    g_assert_false(ms_path_is_link(path));
}

static void test_keyring(void)
{
    static const char keys[] = "Software\\Monolex\\MonoSurf\\Keys";
    g_autoptr(GError) absent = NULL;
    g_assert_null(ms_keyring_read("test", &absent));
    g_assert_true(ms_error_is(absent, "not_found"));
    g_assert_true(ms_keyring_write("test", "A test", "S3CRET", NULL));
    g_autoptr(MsSecret) secret = ms_keyring_read("test", NULL);
    g_assert_cmpstr(secret, ==, "S3CRET");

    g_autoptr(GBytes) stored = ms_registry_read_bytes(keys, "test", NULL);
    gsize size = 0;
    const char *sealed = g_bytes_get_data(stored, &size);
    for (gsize i = 0; i + strlen(secret) <= size; i++)
        g_assert_cmpint(memcmp(sealed + i, secret, strlen(secret)), !=, 0);

    /* One that cannot be unsealed must not pass for absent, or it would be replaced. */
    g_autoptr(GError) damaged = NULL;
    g_assert_true(ms_registry_write_bytes(keys, "test", sealed, size / 2, NULL));
    g_assert_null(ms_keyring_read("test", &damaged));
    g_assert_true(ms_error_is(damaged, "keyring"));
    g_assert_true(ms_registry_remove(keys, "test", NULL));
}

static void test_autostart(void)
{
    const char *argv[] = {"C:\\My Programs\\tray.exe", "--at-login", NULL};
    g_setenv("MONOSURF_HOME", folder, TRUE);
    g_assert_false(ms_autostart_enable(argv, NULL));
    g_unsetenv("MONOSURF_HOME");
    g_assert_false(ms_autostart_is_enabled());
    g_assert_true(ms_autostart_enable(argv, NULL) && ms_autostart_is_enabled());
    g_autofree char *command =
        ms_registry_read_text(HKEY_CURRENT_USER, CURRENT_VERSION "\\Run", "MonoSurf");
    g_assert_cmpstr(command, ==, "\"C:\\My Programs\\tray.exe\" \"--at-login\"");

    ms_registry_write_bytes(CURRENT_VERSION "\\Explorer\\StartupApproved\\Run", "MonoSurf",
                            (guint8[12]){3}, 12, NULL);
    g_assert_false(ms_autostart_is_enabled());
    g_assert_true(ms_autostart_enable(argv, NULL) && ms_autostart_is_enabled());
    g_assert_true(ms_autostart_disable(NULL) && !ms_autostart_is_enabled());
}

/* layer.test.js leaves the files. Only wine trusts a new root without asking. */
static void test_signing_identity(void)
{
    g_autofree char *signed_program = in_folder("signed.exe");
    g_autofree char *altered = in_folder("altered.exe");
    g_autofree char *root_path = in_folder("signer.der");
    g_autoptr(GString) root = ms_file_read(root_path, MS_MIB, NULL);
    g_assert_null(ms_browser_signing_identity(self));
    g_assert_null(ms_browser_signing_identity(signed_program));

    HCERTSTORE roots =
        CertOpenStore(CERT_STORE_PROV_SYSTEM_W, 0, 0, CERT_SYSTEM_STORE_CURRENT_USER, L"Root");
    g_assert_true(CertAddEncodedCertificateToStore(roots, X509_ASN_ENCODING, (BYTE *)root->str,
                                                   root->len, CERT_STORE_ADD_USE_EXISTING, NULL));
    CertCloseStore(roots, 0);
    /* A process reads the roots once. */
    g_autofree char *signers = ms_process_output(
        (const char *[]){self, "signers", signed_program, altered, NULL}, PATIENCE);
    g_assert_cmpstr(signers, ==, "Test Browsers LLC;nobody;");
}

static int print_signers(char **programs)
{
    for (; *programs; programs++) {
        g_autofree char *signer = ms_browser_signing_identity(*programs);
        printf("%s;", signer ? signer : "nobody");
    }
    return 0;
}

int main(int argc, char **argv)
{
    self = argv[0];
    if (argc > 1 && *argv[1] != '-')
        return g_str_equal(argv[1], "signers") ? print_signers(argv + 2)
                                               : play_child(argv[1], argv + 2);
    folder = g_get_current_dir();
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/process/arguments-arrive-unchanged", test_arguments_arrive_unchanged);
    g_test_add_func("/process/batch-file-is-refused", test_batch_file_is_refused);
    g_test_add_func("/process/kill-ends-the-whole-job", test_kill_ends_the_whole_job);
    g_test_add_func("/process/interrupt-closes-windows", test_interrupt_closes_windows);
    g_test_add_func("/inspect/process", test_inspection);
    g_test_add_func("/inspect/listener", test_listener_is_found);
    g_test_add_func("/stream/full-stream-loses-nothing", test_full_stream_loses_nothing);
    g_test_add_func("/socket/callers-queue", test_callers_queue);
    g_test_add_func("/lock/ends-with-its-holder", test_lock_ends_with_its_holder);
    g_test_add_func("/paths", test_paths);
    g_test_add_func("/keyring", test_keyring);
    g_test_add_func("/autostart", test_autostart);
    g_test_add_func("/signing-identity", test_signing_identity);
    return g_test_run();
}
