/* The man page and shell completion, which are made from the same tables as --help. */
#include "support/program.h"

#define OFFERS "scalefit --complete %s | cut -f1 | tr '\\n' ' '"

TEST(completion_offers_what_fits)
{
    const char *const cases[][2] = {
        {"co", "nothing compare "},
        {"help su", "nothing survey "},
        {"--v", "nothing --version "},
        {"nonsense ''", "nothing "},
        {"run fal", "files false-sharing "},
        {"compare mutex mu", "files mutex "},
        {"run mutex:ho", "nothing mutex:hold= "},
        {"run mutex:hold=1us,lock=tic", "nothing mutex:hold=1us,lock=ticket "},
        {"run mine.c:", "nothing "},
        {"compare a b --set thi", "nothing think= "},
        {"run --pla", "nothing --placement --plan "},
        {"run --placement s", "nothing spread smt "},
        {"run --placement=c", "nothing --placement=compact "},
        {"run --plan fal", "files false-sharing "},
        {"run --threads ''", "nothing "},
        {"run -o ''", "files "},
        {"report --svg ''", "folders "},
        {"fit --loss ''", "nothing relative absolute "},
        {"law ''", "nothing amdahl gustafson usl implied "},
        {"demo a", "files amdahl all "},
        {"demo j", "files "},
        {"exec -- ''", "programs "},
        {"exec -- make --j", "files "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_string_equal(expect(0, OFFERS, cases[i][0])->out, cases[i][1]);
}

/* Bash cuts a word at : and =, and passes only the last piece. */
static const char *in_bash(const char *line, const char *piece)
{
    return expect(0,
                  "bash -c '. " SOURCE_DIR "/cli/completion/scalefit.bash; compopt() { :; }; "
                  "COMP_LINE=$0 COMP_POINT=${#0}; _scalefit scalefit \"$1\"; "
                  "printf %%s \"${COMPREPLY[*]}\"' '%s' '%s'",
                  line, piece)
        ->out;
}

TEST(bash_replaces_only_the_last_piece_of_a_word)
{
    write_file("mutex-of-mine.c", "");
    assert_string_equal(in_bash("scalefit run mutex:lock=tic", "tic"), "ticket");
    assert_string_equal(in_bash("scalefit run --placement ", ""), "compact spread smt");
    assert_string_equal(in_bash("scalefit run mut", "mut"), "mutex mutex-of-mine.c");
    assert_string_equal(in_bash("scalefit run --config=mut", "mut"), "mutex-of-mine.c");
}

TEST(every_option_of_the_help_is_in_the_man_page_and_is_completed)
{
    expect(0, "scalefit --man | sed 's/\\\\-/-/g' > page");
    g_auto(GStrv) commands = g_strsplit(
        g_strchomp(expect(0, "scalefit --complete '' | sed 1d | cut -f1")->out), "\n", -1);
    assert_true(g_strv_contains((const char *const *)commands, "run"));
    for (char **command = commands; *command; command++)
        expect(0,
               "c=%s; scalefit $c --help | grep -oE '^  (   |-.,) --[a-z-]+' | cut -c7- > help && "
               "grep -qx -- --json help && "
               "scalefit --complete $c -- | sed 1d | cut -f1 | cmp - help && "
               "sed -n \"/^.SS ..$c$/,/^.S[SH]/p\" page | grep -A1 -x .B | "
               "grep -oE -- '--[a-z-]+' | cmp - help",
               *command);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(completion_offers_what_fits),
        cmocka_unit_test(bash_replaces_only_the_last_piece_of_a_word),
        cmocka_unit_test(every_option_of_the_help_is_in_the_man_page_and_is_completed),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
