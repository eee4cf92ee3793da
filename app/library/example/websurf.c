/* A program of its own that offers MonoSurf's commands as `websurf …`, and handles their results:
 *
 *   cc websurf.c $(pkg-config --cflags --libs monosurf) -o websurf
 *   ./websurf news.ycombinator.com top --limit 5 */
#include <monosurf.h>

#include <stdio.h>

static void print_output(const char *text, size_t length, void *stream)
{
    fwrite(text, 1, length, stream);
}

static void print_error(const char *code, const char *message, const char *hint, void *stream)
{
    fprintf(stream, "websurf failed (%s): %s\n%s\n", code, message, hint);
}

int main(int argc, const char **argv)
{
    Monosurf *monosurf = monosurf_new("websurf");
    monosurf_on_output(monosurf, print_output, stdout);
    monosurf_on_error(monosurf, print_error, stderr);

    int status = monosurf_run(monosurf, argc - 1, argv + 1);
    monosurf_free(monosurf);
    return status;
}
