/* Stands in for libFuzzer: runs a target once on each file of the folder that it is given. */
#include "fuzz.h"

#include "base/file.h"

int main(int argc, char **argv)
{
    g_assert_cmpint(argc, ==, 2);
    g_auto(GStrv) names = ms_folder_list(argv[1]);
    g_assert_nonnull(names[0]);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(argv[1], *name, NULL);
        g_autoptr(GString) input = ms_file_read(path, MS_MIB, NULL);
        g_print("%s\n", path);
        LLVMFuzzerTestOneInput((const guint8 *)input->str, input->len);
    }
    return 0;
}
