#include "os/process.h"

#include "base/error.h"
#include "os/windows/command-line.h"
#include "os/windows/pipe.h"

#include <io.h>

#define CHILD_INPUT 3
#define CHILD_OUTPUT 4
#define DESCRIPTORS 5
#define KILL_SECONDS 10
#define KILLED_STATUS 1
#define MAX_OUTPUT 4096

struct MsProcess {
    HANDLE handle;
    HANDLE job; /* a child and all that it starts; or NULL */
};

/* How the C runtime passes descriptors to a child, in STARTUPINFO's lpReserved2. */
typedef struct __attribute__((packed)) {
    int count;
    BYTE flags[DESCRIPTORS];
    HANDLE handles[DESCRIPTORS];
} Descriptors;

enum {
    IS_OPEN = 0x01,
    IS_PIPE = 0x08
};

static Descriptors describe(const HANDLE *given, int count)
{
    Descriptors descriptors = {.count = DESCRIPTORS};
    for (int fd = 0; fd < DESCRIPTORS; fd++) {
        descriptors.handles[fd] = fd < count ? given[fd] : INVALID_HANDLE_VALUE;
        descriptors.flags[fd] = fd >= count ? 0 : fd < CHILD_INPUT ? IS_OPEN : IS_OPEN | IS_PIPE;
    }
    return descriptors;
}

static WCHAR *environment_block(const char *const *environment)
{
    GArray *block = g_array_new(TRUE, FALSE, sizeof(WCHAR));
    for (; *environment; environment++) {
        g_autofree WCHAR *entry = ms_to_wide(*environment);
        g_array_append_vals(block, entry, wcslen(entry) + 1);
    }
    return (WCHAR *)g_array_free(block, FALSE);
}

/* Leaves the process suspended. The handles are the only ones that it inherits. */
static gboolean create(const MsSpawn *spawn, HANDLE *given, int count, PROCESS_INFORMATION *created)
{
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    g_autofree LPPROC_THREAD_ATTRIBUTE_LIST attributes = g_malloc(size);
    if (!InitializeProcThreadAttributeList(attributes, 1, 0, &size))
        return FALSE;
    for (int fd = 0; fd < count; fd++)
        SetHandleInformation(given[fd], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    gboolean done = UpdateProcThreadAttribute(attributes, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                              given, count * sizeof *given, NULL, NULL);

    Descriptors descriptors = describe(given, count);
    STARTUPINFOEXW start = {
        .StartupInfo = {.cb = sizeof start,
                        .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                        .cbReserved2 = sizeof descriptors,
                        .lpReserved2 = (BYTE *)&descriptors,
                        .hStdInput = given[0],
                        .hStdOutput = given[1],
                        .hStdError = given[2]},
        .lpAttributeList = attributes,
    };
    g_autofree char *line = ms_command_line_join(spawn->argv);
    g_autofree WCHAR *wide_line = ms_to_wide(line);
    g_autofree WCHAR *program = ms_to_wide(spawn->argv[0]);
    g_autofree WCHAR *block = spawn->environment ? environment_block(spawn->environment) : NULL;
    DWORD flags = CREATE_SUSPENDED | CREATE_NO_WINDOW | CREATE_UNICODE_ENVIRONMENT |
                  EXTENDED_STARTUPINFO_PRESENT;
    /* A keeper should outlive the job of the shell that started it, but that job may forbid it. */
    done = done &&
           (CreateProcessW(program, wide_line, NULL, NULL, TRUE, flags | CREATE_BREAKAWAY_FROM_JOB,
                           block, NULL, &start.StartupInfo, created) ||
            CreateProcessW(program, wide_line, NULL, NULL, TRUE, flags, block, NULL,
                           &start.StartupInfo, created));
    DeleteProcThreadAttributeList(attributes);
    return done;
}

static MsProcess *run_in_job(const PROCESS_INFORMATION *created)
{
    MsProcess process = {created->hProcess, CreateJobObjectW(NULL, NULL)};
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_BREAKAWAY_OK,
    };
    SetInformationJobObject(process.job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(process.job, process.handle);
    ResumeThread(created->hThread);
    CloseHandle(created->hThread);
    return g_memdup2(&process, sizeof process);
}

/* Windows would run a batch file through cmd.exe, which reads commands out of the arguments. */
static gboolean check_is_program(const char *path, GError **error)
{
    const char *suffix = strrchr(path, '.');
    return (suffix && g_ascii_strcasecmp(suffix, ".exe") == 0) ||
           ms_fail(error, MS_ERROR_FAILED, "failed", "cannot run %s: it is not an .exe", path);
}

/* Takes over the handles in `given`, which become the child's 0 to 4; NULL is the null device. */
static MsProcess *start(const MsSpawn *spawn, HANDLE *given, int count, GError **error)
{
    for (int fd = 0; fd < count; fd++)
        if (!given[fd])
            given[fd] = ms_handle_open("NUL", GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING);
    PROCESS_INFORMATION created = {0};
    gboolean started =
        check_is_program(spawn->argv[0], error) &&
        (create(spawn, given, count, &created) ||
         ms_fail_win32(error, GetLastError(), "failed", "cannot run %s", spawn->argv[0]));
    for (int fd = 0; fd < count; fd++)
        ms_handle_close(given[fd]);
    return started ? run_in_job(&created) : NULL;
}

MsProcess *ms_process_spawn(const MsSpawn *spawn, GError **error)
{
    HANDLE given[DESCRIPTORS] = {0};
    g_autoptr(MsStream) stream = NULL;
    if (spawn->stream) {
        g_auto(MsHandle) down = ms_pipe_pair(0, &given[CHILD_INPUT], error);
        HANDLE up = down ? ms_pipe_pair(0, &given[CHILD_OUTPUT], error) : NULL;
        if (!up) {
            ms_handle_close(given[CHILD_INPUT]);
            return NULL;
        }
        stream = ms_stream_new(up, g_steal_pointer(&down));
    }
    if (spawn->log_path) {
        given[1] = ms_handle_open(spawn->log_path, FILE_APPEND_DATA, CREATE_ALWAYS);
        given[2] = ms_handle_open(spawn->log_path, FILE_APPEND_DATA, OPEN_EXISTING);
    }
    MsProcess *process = start(spawn, given, stream ? DESCRIPTORS : CHILD_INPUT, error);
    if (process && stream)
        *spawn->stream = g_steal_pointer(&stream);
    return process;
}

/* Returns the pipe at a descriptor, which it closes; or NULL. */
static HANDLE take_pipe(int fd)
{
    HANDLE self = GetCurrentProcess();
    HANDLE inherited = (HANDLE)_get_osfhandle(fd);
    HANDLE pipe = NULL;
    if (GetFileType(inherited) == FILE_TYPE_PIPE &&
        DuplicateHandle(self, inherited, self, &pipe, 0, FALSE, DUPLICATE_SAME_ACCESS))
        _close(fd);
    return pipe;
}

/* These ends are made for Chromium, and so block. A keeper only writes one report to them. */
MsStream *ms_process_parent_stream(void)
{
    g_auto(MsHandle) input = take_pipe(CHILD_INPUT);
    HANDLE output = input ? take_pipe(CHILD_OUTPUT) : NULL;
    return output ? ms_stream_new(g_steal_pointer(&input), output) : NULL;
}

MsProcess *ms_process_find(int pid)
{
    DWORD access = SYNCHRONIZE | PROCESS_TERMINATE | PROCESS_QUERY_LIMITED_INFORMATION;
    MsProcess process = {.handle = OpenProcess(access, FALSE, pid)};
    return process.handle ? g_memdup2(&process, sizeof process) : NULL;
}

void ms_process_free(MsProcess *process)
{
    ms_handle_close(process->job);
    CloseHandle(process->handle);
    g_free(process);
}

int ms_process_id(const MsProcess *process)
{
    return (int)GetProcessId(process->handle);
}

GPollFD ms_process_source(const MsProcess *process)
{
    return ms_handle_source(process->handle);
}

gboolean ms_process_wait(MsProcess *process, MsDeadline deadline)
{
    return WaitForSingleObject(process->handle, ms_deadline_poll_timeout(deadline)) ==
           WAIT_OBJECT_0;
}

/* The code of a crash has its top bit set, and so is negative, like a signal. */
int ms_process_status(const MsProcess *process)
{
    DWORD code = KILLED_STATUS;
    GetExitCodeProcess(process->handle, &code);
    return (int)code;
}

char *ms_process_name_crash(int status)
{
    return status < 0 ? g_strdup_printf("exception 0x%08X", (unsigned)status) : NULL;
}

static BOOL CALLBACK close_window(HWND window, LPARAM pid)
{
    DWORD owner = 0;
    GetWindowThreadProcessId(window, &owner);
    if (owner == pid)
        PostMessageW(window, WM_CLOSE, 0, 0);
    return TRUE;
}

/* A program without a console has no Ctrl-C. Chromium ends in good order with its last window. */
void ms_process_interrupt(MsProcess *process)
{
    EnumWindows(close_window, ms_process_id(process));
}

/* Until each has ended, its files cannot be removed. A job signals only through a port. */
static void end_job(HANDLE job, MsDeadline deadline)
{
    g_auto(MsHandle) port = CreateIoCompletionPort(INVALID_HANDLE_VALUE, NULL, 0, 1);
    JOBOBJECT_ASSOCIATE_COMPLETION_PORT link = {job, port};
    SetInformationJobObject(job, JobObjectAssociateCompletionPortInformation, &link, sizeof link);
    TerminateJobObject(job, KILLED_STATUS);

    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION state;
    DWORD message = 0;
    ULONG_PTR key = 0;
    OVERLAPPED *detail = NULL;
    while (QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &state, sizeof state,
                                     NULL) &&
           state.ActiveProcesses > 0 &&
           GetQueuedCompletionStatus(port, &message, &key, &detail,
                                     ms_deadline_poll_timeout(deadline)))
        continue;
}

void ms_process_kill(MsProcess *process)
{
    MsDeadline deadline = ms_deadline_in(KILL_SECONDS);
    TerminateProcess(process->handle, KILLED_STATUS);
    if (process->job)
        end_job(process->job, deadline);
    ms_process_wait(process, deadline);
}

char *ms_process_output(const char *const *argv, MsDeadline deadline)
{
    HANDLE given[CHILD_INPUT] = {0};
    HANDLE pipe = ms_pipe_pair(0, &given[1], NULL);
    g_autoptr(MsStream) output = pipe ? ms_stream_new(pipe, pipe) : NULL;
    g_autoptr(MsProcess) process =
        output ? start(&(MsSpawn){.argv = argv}, given, CHILD_INPUT, NULL) : NULL;
    if (!process)
        return NULL;

    gboolean ended = ms_process_wait(process, deadline);
    ms_process_kill(process);
    char text[MAX_OUTPUT];
    gssize length = ms_stream_read(output, text, sizeof text);
    return ended && length > 0 ? g_strndup(text, length) : NULL;
}

int ms_process_own_id(void)
{
    return (int)GetCurrentProcessId();
}
