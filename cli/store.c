#include "cli/store.h"

#include "base/files.h"
#include "base/notice.h"
#include "cli/present.h"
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
    GArray *boards; /* int: they say that this run's files are spoken for */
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

/* Tells other runs that this one will replace the file, and fails if one of them will. */
static bool reserve(SfStore *store, const char *path, GError **error)
{
    g_autofree char *file = path ? sf_output_file(path) : NULL;
    if (!file)
        return true;
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *name = g_path_get_basename(file);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    digest[2 * sizeof(off_t) - 1] = '\0';
    off_t number = (off_t)g_ascii_strtoull(digest, NULL, 16);
    int board = sf_noticeboard_open(folder);
    g_array_append_val(store->boards, board);
    sf_notice_post(board, number, 1);
    return !sf_notice_is_posted(board, number, 1) ||
           sf_fail(error, "another scalefit is running, and will save to '%s'; name another file",
                   path);
}

SfStore *sf_store_open(const SfArgs *args, const char *stem, GError **error)
{
    const char *path = sf_arg(args, "output");
    char *folder = path ? NULL : choose_folder(error);
    if (path ? !sf_check_output(path, error) : !folder)
        return NULL;
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *when = g_date_time_format(now, "%Y%m%d-%H%M%S");
    g_autoptr(SfStore) store = g_new(SfStore, 1);
    *store = (SfStore){.folder = folder,
                       .stem = g_strconcat(stem, "-", when, NULL),
                       .path = g_strdup(path),
                       .named = path != NULL,
                       .boards = g_array_new(FALSE, FALSE, sizeof(int))};
    if (path && !g_str_has_prefix(path, "/dev/") &&
        (g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_test(path, G_FILE_TEST_EXISTS)))
        store->partial = g_strconcat(path, ".partial", NULL);
    bool ours = reserve(store, path, error) && reserve(store, store->partial, error);
    g_autoptr(GPtrArray) exports = sf_export_files(args);
    for (guint i = 0; ours && i < exports->len; i++)
        ours = reserve(store, exports->pdata[i], error);
    return ours ? g_steal_pointer(&store) : NULL;
}

void sf_store_free(SfStore *store)
{
    for (guint i = 0; i < store->boards->len; i++)
        sf_noticeboard_close(g_array_index(store->boards, int, i));
    g_array_unref(store->boards);
    g_free(store->folder);
    g_free(store->stem);
    g_free(store->path);
    g_free(store->partial);
    g_free(store);
}

static bool write_own(SfStore *store, const char *text, GError **error)
{
    bool unread = false;
    if (store->path && !sf_hand_over_output(store->path, text, strlen(text), &unread, error))
        return false;
    if (store->path && !unread)
        return true;
    if (unread) {
        g_clear_pointer(&store->path, g_free);
        store->named = false;
        store->folder = choose_folder(error);
    }
    if (store->folder)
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
    sf_flush_output();
    if (write_own(store, text, &cause)) {
        if (store->has_partial)
            g_unlink(store->partial);
        if (!store->named || store->partial)
            sf_note("Saved %s", store->path);
        return true;
    }
    g_assert(cause);
    g_autofree char *stem = g_strconcat("scalefit-", store->stem, NULL);
    g_autofree char *copy =
        sf_write_new_output(g_get_tmp_dir(), stem, "json", text, strlen(text), NULL);
    return copy ? sf_fail(error, "%s; the result is in %s instead", cause->message, copy)
                : sf_fail(error, "%s", cause->message);
}
