#include "cli/store.h"

#include "base/files.h"
#include "cli/terminal.h"

#include <glib/gstdio.h>
#include <string.h>

static const char FOLDER[] = "results";

struct SfStore {
    char *folder; /* for a new name */
    char *stem;
    char *path;    /* NULL until a new name has been taken */
    char *partial; /* NULL if checkpoints go to `path`, or nowhere */
    bool named;    /* by the user */
    bool has_partial;
};

static char *choose_folder(GError **error)
{
    if (sf_check_output_folder(FOLDER, NULL))
        return g_strdup(FOLDER);
    g_autofree char *own = g_build_filename(g_get_user_state_dir(), "scalefit", FOLDER, NULL);
    if (sf_check_output_folder(own, error))
        return g_steal_pointer(&own);
    g_prefix_error(error, "name a file with -o: %s/ cannot be written here, and ", FOLDER);
    return NULL;
}

SfStore *sf_store_open(const SfArgs *args, const char *stem, GError **error)
{
    const char *path = sf_arg(args, "output");
    char *folder = path ? NULL : choose_folder(error);
    if (path ? !sf_check_output(path, error) : !folder)
        return NULL;
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *when = g_date_time_format(now, "%Y%m%d-%H%M%S");
    SfStore *store = g_new(SfStore, 1);
    *store = (SfStore){.folder = folder,
                       .stem = g_strconcat(stem, "-", when, NULL),
                       .path = g_strdup(path),
                       .named = path != NULL};
    if (path && !g_str_has_prefix(path, "/dev/") &&
        (g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_test(path, G_FILE_TEST_EXISTS)))
        store->partial = g_strconcat(path, ".partial", NULL);
    return store;
}

void sf_store_free(SfStore *store)
{
    g_free(store->folder);
    g_free(store->stem);
    g_free(store->path);
    g_free(store->partial);
    g_free(store);
}

static bool write_own(SfStore *store, const char *text, GError **error)
{
    if (store->path)
        return sf_write_output(store->path, text, strlen(text), error);
    store->path =
        sf_write_new_output(store->folder, store->stem, "json", text, strlen(text), error);
    return store->path != NULL;
}

void sf_store_checkpoint(SfStore *store, const char *text)
{
    if (store->partial)
        store->has_partial |= sf_write_output(store->partial, text, strlen(text), NULL);
    else if (!store->named)
        write_own(store, text, NULL);
}

bool sf_store_save(SfStore *store, const char *text, GError **error)
{
    g_autoptr(GError) cause = NULL;
    (void)fflush(stdout);
    if (write_own(store, text, &cause)) {
        if (store->has_partial)
            g_unlink(store->partial);
        if (!store->named || store->partial)
            sf_note("Saved %s", store->path);
        return true;
    }
    g_autofree char *stem = g_strconcat("scalefit-", store->stem, NULL);
    g_autofree char *copy =
        sf_write_new_output(g_get_tmp_dir(), stem, "json", text, strlen(text), NULL);
    return copy ? sf_fail(error, "%s; the result is in %s instead", cause->message, copy)
                : sf_fail(error, "%s", cause->message);
}
