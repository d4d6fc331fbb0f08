#include "cli/output.h"

#include "base/files.h"
#include "cli/terminal.h"

#include <string.h>
#include <sys/stat.h>

bool sf_output_is_taken(const char *path)
{
    g_autofree char *file = sf_output_file(path);
    struct stat status;
    return file && stat(file, &status) == 0 && status.st_size > 0;
}

static bool check_kind(const char *path, SfKind kind, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    if (!file)
        return sf_fail(error, "will not replace '%s', since it cannot be read to see what it holds",
                       path);
    SfKind found = sf_kind_of(g_mapped_file_get_contents(file), g_mapped_file_get_length(file));
    if (found == SF_KIND_FOREIGN)
        return sf_fail(error,
                       "will not replace '%s', which is not %s as scalefit wrote it; name another "
                       "file, or remove that one first",
                       path, sf_kind_name(kind));
    return found == kind ||
           sf_fail(error,
                   "will not replace '%s', which is %s, with %s; name another file, or remove "
                   "that one first",
                   path, sf_kind_name(found), sf_kind_name(kind));
}

bool sf_output_check(const char *path, SfKind kind, GError **error)
{
    return sf_check_output(path, error) &&
           (!sf_output_is_taken(path) || check_kind(path, kind, error));
}

bool sf_output_write(const char *path, SfKind kind, const char *text, GError **error)
{
    return sf_output_check(path, kind, error) && sf_write_output(path, text, strlen(text), error);
}

char *sf_output_write_partial(const char *path, const char *text, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *partial =
        sf_write_new_output(folder, name, "partial", text, strlen(text), error);
    return partial && !strchr(path, '/') ? g_path_get_basename(partial) : g_steal_pointer(&partial);
}

void sf_output_note_kept(const char *path, const char *partial)
{
    sf_note("Kept %s as it was, since this run did not finish. What it measured is in %s", path,
            partial);
}

bool sf_output_write_unfinished(const char *path, SfKind kind, const char *text, GError **error)
{
    if (!sf_output_is_taken(path))
        return sf_output_write(path, kind, text, error);
    g_autofree char *partial = sf_output_write_partial(path, text, error);
    if (partial)
        sf_output_note_kept(path, partial);
    return partial != NULL;
}

bool sf_is_same_file(const char *path, const char *other)
{
    struct stat a;
    struct stat b;
    if (!other || g_str_equal(other, "-"))
        return false;
    if (stat(path, &a) == 0 && stat(other, &b) == 0)
        return S_ISREG(a.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
    g_autofree char *full = g_canonicalize_filename(path, NULL);
    g_autofree char *other_full = g_canonicalize_filename(other, NULL);
    return g_str_equal(full, other_full);
}

/* `text` may be a path, a workload with its keys, or a command. */
static bool names_file(const char *text, const char *path)
{
    if (!text)
        return false;
    if (sf_is_same_file(path, g_str_equal(text, "-") ? "/dev/stdin" : text))
        return true;
    if (g_file_test(text, G_FILE_TEST_EXISTS) || !g_file_test(path, G_FILE_TEST_EXISTS))
        return false;
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(text, NULL, &words, NULL))
        return false;
    bool named = false;
    for (char **word = words; *word; word++) {
        g_auto(GStrv) pieces = g_strsplit_set(*word, " =:,@<>|&;()", -1);
        named |= sf_is_same_file(path, *word);
        for (char **piece = pieces; *piece; piece++)
            named |= sf_is_same_file(path, *piece);
    }
    return named;
}

bool sf_output_spares_inputs(const SfArgs *args, const char *path, GError **error)
{
    /* Not --resume: the new result holds all of the one that it goes on from. */
    static const char *const options[] = {"config", "topology", "prepare"};
    bool named = false;
    for (guint i = 0; path && i < args->operands->len; i++)
        named |= names_file(sf_operand(args, i), path);
    for (size_t i = 0; path && i < G_N_ELEMENTS(options); i++)
        named |= names_file(sf_arg(args, options[i]), path);
    return !named || sf_fail(error, "'%s' is the input, which would be lost", path);
}
