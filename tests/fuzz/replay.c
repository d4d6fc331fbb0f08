/* Stands in for libFuzzer: gives a target each file of the folders that are named. */
#include "support.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    int replayed = 0;
    for (int i = 1; i < argc; i++) {
        g_autoptr(GDir) folder = g_dir_open(argv[i], 0, NULL);
        REQUIRE(folder);
        for (const char *name; (name = g_dir_read_name(folder)); replayed++) {
            g_autofree char *path = g_build_filename(argv[i], name, NULL);
            if (g_file_test(path, G_FILE_TEST_IS_DIR))
                continue;
            g_autofree char *data = NULL;
            size_t size = 0;
            REQUIRE(g_file_get_contents(path, &data, &size, NULL));
            (void)fprintf(stderr, "%s\n", path);
            LLVMFuzzerTestOneInput((const uint8_t *)data, size);
        }
    }
    REQUIRE(replayed > 0);
    return 0;
}
