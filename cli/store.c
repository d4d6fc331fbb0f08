#include "cli/store.h"

#include "base/files.h"
#include "base/notice.h"
#include "cli/output.h"
#include "cli/present.h"
#include "cli/terminal.h"
#include "data/result_json.h"

#include <glib/gstdio.h>
#include <string.h>

static const char FOLDER[] = "results";

struct SfStore {
    char *folder; /* for a new name */
    char *stem;
    char *path;     /* NULL until a new name has been taken */
    char *partial;  /* this run's own file beside `path`, once it has one */
    char *resumed;  /* the result that this run goes on from, or NULL */
    bool named;     /* by the user */
    bool is_file;   /* and not a device or a pipe */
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
    if (path ? !sf_output_check(path, SF_KIND_RESULT, error) : !folder)
        return NULL;
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *when = g_date_time_format(now, "%Y%m%d-%H%M%S");
    g_autofree char *file = path ? sf_output_file(path) : NULL;
    g_autoptr(SfStore) store = g_new(SfStore, 1);
    *store = (SfStore){.folder = folder,
                       .stem = g_strconcat(stem, "-", when, NULL),
                       .path = g_strdup(path),
                       .resumed = g_strdup(sf_arg(args, "resume")),
                       .named = path != NULL,
                       .is_file = file != NULL,
                       .boards = g_array_new(FALSE, FALSE, sizeof(int))};
    g_autofree char *partial = file ? g_strconcat(path, ".partial", NULL) : NULL;
    bool ours = reserve(store, path, error) && reserve(store, partial, error);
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
    g_free(store->resumed);
    g_free(store);
}

static bool write_own(SfStore *store, const char *text, GError **error)
{
    bool unread = false;
    if (store->path && !(sf_output_check(store->path, SF_KIND_RESULT, error) &&
                         sf_hand_over_output(store->path, text, strlen(text), &unread, error)))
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

/* An earlier run's FILE.partial may be all that is left of it, so this run takes a free name. */
static bool write_partial(SfStore *store, const char *text, GError **error)
{
    if (store->partial)
        return sf_output_write(store->partial, SF_KIND_RESULT, text, error);
    store->partial = sf_output_write_partial(store->path, text, error);
    reserve(store, store->partial, NULL);
    return store->partial != NULL;
}

void sf_store_checkpoint(SfStore *store, const char *text)
{
    if (store->is_file)
        write_partial(store, text, NULL);
    else if (!store->named)
        write_own(store, text, NULL);
}

/* Whether the file is an unfinished result, all of which this run has taken over. */
static bool is_continued(const SfStore *store)
{
    g_autoptr(GMappedFile) file = sf_is_same_file(store->path, store->resumed)
                                      ? g_mapped_file_new(store->path, FALSE, NULL)
                                      : NULL;
    bool interrupted = false;
    return file &&
           sf_is_result_text(g_mapped_file_get_contents(file), g_mapped_file_get_length(file),
                             &interrupted) &&
           interrupted;
}

static bool save_beside(SfStore *store, const char *text, GError **error)
{
    if (!write_partial(store, text, error))
        return false;
    sf_output_note_kept(store->path, store->partial);
    return true;
}

static bool save_in_place(SfStore *store, const char *text, GError **error)
{
    if (!write_own(store, text, error))
        return false;
    if (store->partial && sf_output_check(store->partial, SF_KIND_RESULT, NULL))
        g_unlink(store->partial);
    if (!store->named || store->is_file)
        sf_note("Saved %s", store->path);
    return true;
}

bool sf_store_save(SfStore *store, const char *text, bool finished, GError **error)
{
    g_autoptr(GError) cause = NULL;
    sf_flush_output();
    bool beside =
        !finished && store->is_file && sf_output_is_taken(store->path) && !is_continued(store);
    if ((beside ? save_beside : save_in_place)(store, text, &cause))
        return true;
    g_assert(cause);
    g_autofree char *stem = g_strconcat("scalefit-", store->stem, NULL);
    g_autofree char *copy =
        sf_write_new_output(g_get_tmp_dir(), stem, "json", text, strlen(text), NULL);
    return copy ? sf_fail(error, "%s; the result is in %s instead", cause->message, copy)
                : sf_fail(error, "%s", cause->message);
}
