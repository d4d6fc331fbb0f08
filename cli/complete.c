#include "cli/complete.h"

#include "cli/command.h"
#include "cli/demo/file.h"
#include "machine/placement.h"
#include "measure/workload/catalogue.h"

#include <string.h>

typedef struct {
    const char *word;
    const char *rest; /* the part of the word that is being completed */
    const char *from_shell;
    GString *lines;
} Offers;

static void offer(Offers *offers, const char *text, const char *description)
{
    if (g_str_has_prefix(text, offers->rest))
        g_string_append_printf(offers->lines, "%.*s%s\t%s\n", (int)(offers->rest - offers->word),
                               offers->word, text, description);
}

/* Leaves what lies up to the last `mark` as it is. False if there is none. */
static bool step_past(Offers *offers, char mark)
{
    const char *found = strrchr(offers->rest, mark);
    if (found)
        offers->rest = found + 1;
    return found != NULL;
}

static void offer_keys(Offers *offers, const struct scalefit_workload *workload)
{
    step_past(offers, ',');
    if (workload && g_str_has_prefix(offers->rest, "lock=") && step_past(offers, '='))
        for (const struct scalefit_lock *const *lock = sf_built_in_locks; *lock; lock++)
            offer(offers, (*lock)->name, (*lock)->summary);
    else if (workload && workload->params)
        for (const struct scalefit_param *key = workload->params; key->name; key++) {
            g_autofree char *text = g_strconcat(key->name, "=", NULL);
            offer(offers, text, key->help);
        }
}

static void offer_workloads(Offers *offers)
{
    g_autofree char *name = g_strndup(offers->rest, strcspn(offers->rest, ":"));
    if (step_past(offers, ':')) {
        offer_keys(offers, sf_find_workload(name, NULL));
        return;
    }
    offers->from_shell = "files";
    for (const struct scalefit_workload *const *each = sf_built_in_workloads; *each; each++)
        offer(offers, (*each)->name, (*each)->summary);
}

static void offer_lessons(Offers *offers)
{
    g_autoptr(SfArgs) none = sf_args_new();
    g_autoptr(GPtrArray) files = sf_lesson_files_load(none, NULL);
    for (guint i = 0; files && i < files->len; i++) {
        const SfLesson *lesson = ((const SfLessonFile *)files->pdata[i])->lesson;
        offer(offers, lesson->name, lesson->title);
    }
}

/* `form` is as the help shows it, such as "[LESSON|FILE.json|all]...". Lower case is literal. */
static void offer_form(Offers *offers, const char *form)
{
    g_auto(GStrv) parts = g_strsplit_set(form, "[]|.", -1);
    for (char **part = parts; *part; part++) {
        bool is_suffix = part > parts && g_str_equal(part[-1], "FILE");
        if (g_str_equal(*part, "WORKLOAD") || g_str_equal(*part, "BASE"))
            offer_workloads(offers);
        else if (g_str_equal(*part, "LESSON"))
            offer_lessons(offers);
        else if (g_str_equal(*part, "FILE"))
            offers->from_shell = "files";
        else if (g_str_equal(*part, "FOLDER"))
            offers->from_shell = "folders";
        else if (g_str_equal(*part, "COMMAND"))
            offers->from_shell = "programs";
        else if (g_ascii_islower(**part) && !is_suffix)
            offer(offers, *part, "");
    }
}

static void offer_value(Offers *offers, const SfOption *option)
{
    if (g_str_equal(option->name, "placement"))
        for (const char *const *name = sf_placement_names; *name; name++)
            offer(offers, *name, "");
    else if (g_str_equal(option->value, "KEYS"))
        offer_keys(offers, sf_find_workload("mutex", NULL));
    else
        offer_form(offers, option->value);
}

/* Operands are of the kinds that open the command's usage lines. */
static void offer_operands(Offers *offers, const SfCommand *command)
{
    g_auto(GStrv) usages = g_strsplit(command->usage, "\n", -1);
    for (char **usage = usages; *usage; usage++) {
        g_autofree char *form = g_strndup(*usage, strcspn(*usage, " "));
        if (!g_str_has_prefix(form, "BASE."))
            offer_form(offers, form);
    }
}

static void offer_options(Offers *offers, const SfCommand *command)
{
    for (const SfOption *const *group = command->options; *group; group++)
        for (const SfOption *option = *group; option->name; option++) {
            g_autofree char *text = g_strconcat("--", option->name, NULL);
            offer(offers, text, option->help);
        }
}

/* NULL unless `word` names an option that takes a value. */
static const SfOption *option_with_value(const SfCommand *command, const char *word)
{
    for (const SfOption *const *group = command->options; *group; group++)
        for (const SfOption *option = *group; option->name; option++) {
            g_autofree char *text = g_strconcat("--", option->name, NULL);
            const char letter[] = {'-', option->letter, '\0'};
            if (g_str_equal(word, text) || (option->letter && g_str_equal(word, letter)))
                return option->value ? option : NULL;
        }
    return NULL;
}

static void offer_arguments(Offers *offers, const SfCommand *command, int count, char *const *words)
{
    for (int i = 1; i < count - 1; i++)
        if (g_str_equal(words[i], "--")) {
            bool is_program = i == count - 2 && strstr(command->usage, "-- COMMAND");
            offers->from_shell = is_program ? "programs" : "files";
            return;
        }
    g_autofree char *head = g_strndup(offers->word, strcspn(offers->word, "="));
    const SfOption *before = option_with_value(command, words[count - 2]);
    const SfOption *joined = offers->word[strlen(head)] ? option_with_value(command, head) : NULL;
    if (before) {
        offer_value(offers, before);
    } else if (joined) {
        offers->rest += strlen(head) + 1;
        offer_value(offers, joined);
    } else if (*offers->word == '-') {
        offer_options(offers, command);
    } else {
        offer_operands(offers, command);
    }
}

char *sf_complete(int count, char *const *words)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    const char *word = count ? words[count - 1] : "";
    Offers offers = {word, word, "nothing", lines};
    for (const SfCommand *const *command = sf_commands; *command; command++) {
        if (count < 2 || (count == 2 && g_str_equal(words[0], "help")))
            offer(&offers, (*command)->name, (*command)->summary);
        else if (g_str_equal(words[0], (*command)->name))
            offer_arguments(&offers, *command, count, words);
    }
    if (count < 2 && *word == '-') {
        offer(&offers, "--help", "List the commands");
        offer(&offers, "--version", "Show the version");
        offer(&offers, "--man", "Print the manual page");
    }
    return g_strconcat(offers.from_shell, "\n", lines->str, NULL);
}
