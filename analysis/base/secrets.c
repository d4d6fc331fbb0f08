#include "base/secrets.h"

#include "base/secret_forms.h"

#include <stdint.h>
#include <string.h>

enum {
    MOST_FORMS = 64, /* the bits of Scan's `programs` */
    MOST_NESTING = 8,
    MOST_REMEMBERED = 100,
    /* A shorter secret is masked only where it is evident, and a longer one even inside a word. */
    SHORTEST_REMEMBERED = 4,
    UNMISTAKABLE = 8,
};

static const char NAME_CHARACTERS[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-.";
static const char BLANKS[] = " \t\r\n";

/* Part of the text with some quotes taken off, and where each of its bytes came from. */
typedef struct {
    GString *text;
    GArray *origins; /* size_t */
} Piece;

typedef struct {
    bool *hidden;       /* for each byte of the text */
    GPtrArray *secrets; /* collects them, unless NULL */
} Findings;

static GPtrArray *remembered;

static Piece new_piece(void)
{
    return (Piece){g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(size_t))};
}

static void clear_piece(Piece *piece)
{
    g_string_free(piece->text, TRUE);
    g_array_unref(piece->origins);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Piece, clear_piece)

static void copy_byte(Piece *to, const Piece *from, size_t at)
{
    g_string_append_c(to->text, from->text->str[at]);
    g_array_append_val(to->origins, g_array_index(from->origins, size_t, at));
}

static void collect(GPtrArray *secrets, const char *secret)
{
    if (strlen(secret) >= SHORTEST_REMEMBERED && secrets->len < MOST_REMEMBERED &&
        !g_ptr_array_find_with_equal_func(secrets, secret, g_str_equal, NULL))
        g_ptr_array_add(secrets, g_strdup(secret));
}

static void hide(const Findings *findings, const Piece *piece, size_t start, size_t end)
{
    g_autofree char *secret = g_strndup(piece->text->str + start, end - start);
    if (sf_stands_for_a_value(secret))
        return;
    for (size_t i = start; i < end; i++)
        findings->hidden[g_array_index(piece->origins, size_t, i)] = true;
    if (!findings->secrets)
        return;
    collect(findings->secrets, secret);
    /* To a shell, the secret of "--token abcd; ls" ends sooner. */
    secret[strcspn(secret, ";&|<>)`")] = '\0';
    collect(findings->secrets, secret);
}

typedef struct {
    GRegex *pattern;
    GRegex *program;
} Form;

static const Form *forms(void)
{
    static Form compiled[MOST_FORMS];
    for (size_t i = 0; sf_secret_forms[i].pattern && !compiled[i].pattern; i++) {
        const SfSecretForm *form = &sf_secret_forms[i];
        g_autofree char *program = g_strconcat("(?:^|[/;&|(`])(?:", form->program, ")$", NULL);
        compiled[i] = (Form){g_regex_new(form->pattern, G_REGEX_RAW, 0, NULL),
                             form->program ? g_regex_new(program, G_REGEX_RAW, 0, NULL) : NULL};
    }
    return compiled;
}

/* `subject` ends with the text of `piece`. */
static void apply(const Findings *findings, const GRegex *pattern, const char *subject,
                  const Piece *piece)
{
    int before = (int)(strlen(subject) - piece->text->len);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, subject, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch_named(match, "name");
        g_autofree char *value = g_match_info_fetch_named(match, "secret");
        int start = 0;
        int end = 0;
        g_match_info_fetch_named_pos(match, "secret", &start, &end);
        if (start >= before && (!name || sf_names_a_secret(name, value)))
            hide(findings, piece, start - before, end - before);
    }
}

/* A quote that nothing closes is an apostrophe. */
static bool opens_quote(const char *at)
{
    return (*at == '\'' || *at == '"') && strchr(at + 1, *at);
}

/* Reads the word at `*at`. Returns how much of it came before its first quote or backslash. */
static size_t read_word(const Piece *line, size_t *at, Piece *word)
{
    const char *text = line->text->str;
    size_t plain = SIZE_MAX;
    char quote = 0;
    for (; text[*at] && (quote || !strchr(BLANKS, text[*at])); ++*at) {
        const char *here = text + *at;
        bool escapes = *here == '\\' && here[1] && quote != '\'' &&
                       (!quote || strchr("\"\\$`", here[1]) != NULL);
        bool toggles = quote ? *here == quote : opens_quote(here);
        if (escapes || toggles)
            plain = MIN(plain, word->text->len);
        if (toggles)
            quote = (char)(quote ? 0 : *here);
        else
            copy_byte(word, line, escapes ? ++*at : *at);
    }
    return plain;
}

/* Where the next KEY=VALUE of a list such as a=1&b=2 begins, or else the end of the word. */
static size_t end_of_value(const char *word, size_t at)
{
    for (; word[at]; at++) {
        size_t name = strchr("&;,", word[at]) ? strspn(word + at + 1, NAME_CHARACTERS) : 0;
        if (name && word[at + 1 + name] == '=')
            break;
    }
    return at;
}

/* Each NAME=VALUE in a word. */
static void scan_assignments(const Findings *findings, const Piece *word, size_t length)
{
    const char *text = word->text->str;
    for (size_t start = 0, at = 0; at < length; at++) {
        if (text[at] == '=') {
            g_autofree char *name = g_strndup(text + start, at - start);
            /* What follows an option's = is all its own. Any value stands in to test the name. */
            bool candidate = sf_names_a_secret(name, "some1value2that3is4long");
            size_t end = !candidate     ? at + 1
                         : *name == '-' ? word->text->len
                                        : end_of_value(text, at + 1);
            g_autofree char *value = g_strndup(text + at + 1, end - at - 1);
            if (sf_names_a_secret(name, value))
                hide(findings, word, at + 1, end);
            at = MAX(at, end - 1);
        }
        if (!strchr(NAME_CHARACTERS, text[at]) || text[at] == '=')
            start = at + 1;
    }
}

/* What the words of a command so far have set up. */
typedef struct {
    char *previous;
    bool has_options; /* otherwise it does not matter which programs it names */
    guint64 programs; /* a bit for each form whose program has been named */
} Scan;

static bool is_option(const char *word)
{
    return *word == '-' && (word[1] == '-' || strlen(word) == 2);
}

static bool ends_command(const char *word)
{
    return *word && !word[strspn(word, "|&;")];
}

/*
 * How much of a word may hold the name of an assignment that runs to its end. 'A=b c' is a command
 * that sets a variable, but A='b c', '--a=b c' and env 'A=b c' each give one value.
 */
static size_t assigning_length(const Scan *scan, const char *word, size_t plain)
{
    static const char *const setters[] = {"env", "export", "-e", "--env", "-x", NULL};
    size_t first = strcspn(word, BLANKS);
    const char *equals = memchr(word, '=', first);
    if (!word[first] || !equals)
        return word[first] ? 0 : first;
    size_t name = (size_t)(equals - word) + 1;
    bool is_one_value = plain >= name || *word == '-' || g_strv_contains(setters, scan->previous);
    return is_one_value ? name : 0;
}

static void scan_word(const Findings *findings, Scan *scan, const Piece *word, size_t plain)
{
    const char *text = word->text->str;
    const char *option = scan->previous;
    if (*option == '-' && !option[strspn(option, NAME_CHARACTERS)] && !is_option(text) &&
        !ends_command(text) && sf_names_a_secret(option, text))
        hide(findings, word, 0, word->text->len);
    scan_assignments(findings, word, assigning_length(scan, text, plain));

    g_autofree char *pair = g_strconcat(scan->previous, "\n", text, NULL);
    const Form *all = forms();
    for (size_t i = 0; scan->has_options && all[i].pattern; i++) {
        if (scan->programs >> i & 1)
            apply(findings, all[i].pattern, pair, word);
        else if (all[i].program && !strpbrk(text, BLANKS))
            scan->programs |= (guint64)g_regex_match(all[i].program, text, 0, NULL) << i;
    }
    if (ends_command(text) || (plain == SIZE_MAX && g_str_has_suffix(text, ";")))
        scan->programs = 0;
    g_free(scan->previous);
    scan->previous = g_strdup(text);
}

static void scan_line(const Findings *findings, const Piece *line, int depth)
{
    const char *text = line->text->str;
    for (const Form *form = forms(); form->pattern; form++)
        if (!form->program)
            apply(findings, form->pattern, text, line);
    Scan scan = {g_strdup(""), strpbrk(text, "-@") != NULL, 0};
    for (size_t at = strspn(text, BLANKS); text[at]; at += strspn(text + at, BLANKS)) {
        g_auto(Piece) word = new_piece();
        size_t plain = read_word(line, &at, &word);
        scan_word(findings, &scan, &word, plain);
        if (plain != SIZE_MAX && depth < MOST_NESTING)
            scan_line(findings, &word, depth + 1);
    }
    g_free(scan.previous);
}

static void find_evident(const Findings *findings, const char *text)
{
    /* Most names in a large table are one plain word, which is too short to be a token. */
    if (strlen(text) < 16 && !strpbrk(text, " =:"))
        return;
    g_auto(Piece) line = new_piece();
    g_string_assign(line.text, text);
    for (size_t i = 0; text[i]; i++)
        g_array_append_val(line.origins, i);
    scan_line(findings, &line, 0);
}

static void hide_each(const char *text, const char *secret, bool *hidden)
{
    size_t length = strlen(secret);
    for (const char *at = text; (at = strstr(at, secret)); at++) {
        bool alone = (at == text || !g_ascii_isalnum(at[-1])) && !g_ascii_isalnum(at[length]);
        if (alone || length >= UNMISTAKABLE)
            memset(hidden + (at - text), true, length);
    }
}

/* A message that quotes only part of some output may cut a secret short at its "…". */
static void hide_cut(const char *text, const char *secret, bool *hidden)
{
    size_t length = strlen(secret);
    for (const char *cut = text; (cut = strstr(cut, "…")); cut++) {
        const char *before = cut - (cut > text && cut[-1] == ' ');
        const char *after = cut + strlen("…") + (cut[strlen("…")] == ' ');
        for (size_t part = SHORTEST_REMEMBERED; part < length; part++) {
            if ((size_t)(before - text) >= part && strncmp(before - part, secret, part) == 0)
                memset(hidden + (before - text) - part, true, part);
            if (strncmp(after, secret + length - part, part) == 0)
                memset(hidden + (after - text), true, part);
        }
    }
}

static char *mask(const char *text, const GPtrArray *known)
{
    if (!text)
        return NULL;
    g_autofree bool *hidden = g_new0(bool, strlen(text) + 1);
    find_evident(&(Findings){hidden, NULL}, text);
    for (guint i = 0; known && i < known->len; i++) {
        hide_each(text, known->pdata[i], hidden);
        hide_cut(text, known->pdata[i], hidden);
    }
    GString *masked = g_string_new(NULL);
    for (size_t i = 0; text[i]; i++) {
        bool continues = i > 0 && hidden[i - 1];
        hidden[i] |= continues && text[i] == '\\' && hidden[i + 1];
        if (!hidden[i])
            g_string_append_c(masked, text[i]);
        else if (!continues)
            g_string_append(masked, SF_MASK);
    }
    return g_string_free(masked, FALSE);
}

char *sf_mask_evident_secrets(const char *text)
{
    return mask(text, NULL);
}

void sf_remember_secrets(const char *command)
{
    if (!command)
        return;
    if (!remembered)
        remembered = g_ptr_array_new_with_free_func(g_free);
    g_autofree bool *hidden = g_new0(bool, strlen(command) + 1);
    find_evident(&(Findings){hidden, remembered}, command);
}

char *sf_mask_secrets(const char *text)
{
    return mask(text, remembered);
}
