#include "base/secret_forms.h"

#include <string.h>

/* The value of an option, whether in the same word or the next. */
#define OPTION(letters) "(?s)(?:^-[" letters "]\\n(?!-)|\\n-[" letters "])"
#define SECRET "(?<secret>.+)"
#define UNQUOTED "[^\\s'\"\\\\]"

const SfSecretForm sf_secret_forms[] = {
    /* scheme://user:password@host, but not scheme://host:80/a@b; and scheme://token@host */
    {"://[^\\s/:\\['\"]*+:(?!(?:\\d+|\\{n\\})[/?,])(?<secret>[^\\s'\"]+)@", NULL},
    {"://(?<secret>[\\w-]{20,}+)@", NULL},
    /* The connection strings of Go's MySQL driver, Oracle and ODBC */
    {"(?<![\\w.-])[\\w.-]++:(?<secret>" UNQUOTED "+)@(?:tcp|unix)\\(", NULL},
    {"jdbc:oracle:\\w+:\\w+/(?<secret>[^\\s@]+)@", NULL},
    {"(?i);\\s*(?:password|pwd)=(?<secret>[^;'\"\\n]++);", NULL},
    /* Headers */
    {"(?i)\\b(?:authorization|cookie): *+(?:(?:bearer|basic|token|digest|apikey|bot) ++)?+"
     "(?<secret>(?:" UNQUOTED "+; )*" UNQUOTED "+)",
     NULL},
    {"(?<![\\w{,-])(?<name>\\w++(?:-\\w++)++|(?i:api_?key)): *+(?<secret>" UNQUOTED "+)", NULL},
    {"(?:-H|--header)[ =]?['\"]?(?<name>\\w++): *+(?<secret>" UNQUOTED "+)", NULL},
    {"\\bBearer ++(?<secret>[\\w.~+/=-]{8,})", NULL},
    /* JSON, SQL and OpenSSL */
    {"\"(?<name>[\\w-]++)\"\\s*:\\s*\"(?<secret>(?:[^\"\\\\]|\\\\.)++)\"", NULL},
    {"(?i)\\b(?:identified (?:with \\w+ )?by|password) "
     "+'(?<secret>[^'\\\\\\s][^']*+)'(?=[\\s;\")]|$)",
     NULL},
    {"(?<![\\w-])pass:(?<secret>" UNQUOTED "+)", NULL},
    /* Tokens that say whose they are */
    {"(?<![\\w-])(?<secret>gh[pousr]_\\w{20,}|github_pat_\\w{20,}|glpat-[\\w-]{20,}|"
     "xox[abeprs]-[\\w-]{10,}|A[KS]IA[0-9A-Z]{16}|AIza[\\w-]{30,}|ya29\\.[\\w.-]{20,}|"
     "sk-(?=[\\w-]*[0-9A-Z])[\\w-]{20,}|[sr]k_(?:live|test)_\\w{10,}|(?:hf|npm)_[A-Za-z0-9]{30,}|"
     "pypi-[\\w-]{50,}|hvs\\.[\\w-]{20,}|eyJ[\\w-]{8,}\\.[\\w-]{8,}\\.[\\w-]*)",
     NULL},
    {"hooks\\.slack\\.com/services/(?<secret>[\\w/]+)", NULL},
    {"-----BEGIN [A-Z ]*PRIVATE KEY-----(?<secret>[^-]+)", NULL},

    /* Short options, which mean something else to other programs */
    {"(?s)\\n-p(?!\\d+:\\d+$)" SECRET, "(?:mysql|mariadb|mycli).*|7z[arz]?|(?:un)?rar"},
    {OPTION("p") SECRET, "mongo(?:sh|dump|restore|export|import|stat|top|files)?|cqlsh|"
                         "cypher-shell|login|mydumper|myloader"},
    {"(?s)(?:^(?:.*/)?sshpass\\n-p|^-p\\n(?!\\d{1,5}$))" SECRET, "sshpass"},
    {OPTION("a") SECRET, "(?:redis|valkey|keydb)-(?:cli|benchmark)|memtier_benchmark"},
    {OPTION("P") SECRET, "sqlcmd|bcp|[it]sql|mosquitto_[ps]ub|(?:un)?zip|ipmitool"},
    {OPTION("w") SECRET, "ldap(?:search|add|modify|delete|whoami|passwd)"},
    {OPTION("kK") SECRET, "openssl"},
    {"(?s)(?:^(?:-[a-zA-Z]*[uU]|--(?:proxy-)?user)\\n|\\n-[sSLkfiv]*[uU]|\\n--(?:proxy-)?user=)"
     "[^:\\n]*:" SECRET,
     "curl|etcdctl"},
    {OPTION("bC") "(?<secret>.+=.+)", "curl|ab"},
    {OPTION("aAP") "[^:\\n]*:" SECRET, "ab|hey|oha|https?|xh"},
    {"(?s)(?:" OPTION("U") "|\\n--user=)[^%\\n]*%" SECRET, "smbclient|rpcclient"},
    {"(?s)\\n\\w+/(?<secret>[^@/]+)@", "sqlplus|sqlldr|expdp|impdp"},
    {0},
};

/* The first five match what words_of makes of a name, and the others a value. */
enum {
    NOT_A_VALUE,
    PASSWORD,
    PASSWORD_WITHIN,
    TOKEN,
    ANY_KEY,
    ORDINARY_VALUE,
    RANDOM_VALUE,
    REFERENCE,
    PATTERNS
};

static const char *const SOURCES[PATTERNS] = {
    [NOT_A_VALUE] = "^_(no|skip|ask|prompt|use|show|max|min|num)_|"
                    "_(per|eos|bos|pad|unk|stop|start|end|first|next)_token$|"
                    "_(public|sort|partition|primary|cache|hash|shard|routing|group)_key$|"
                    "_(file|path|dir|stdin|fd|env|length|len|size|count|name|id|type)$",
    [PASSWORD] = "(password|passwd|passphrase|secret|_pwd|_sshpass|_requirepass|_masterauth|"
                 "(api|access|secret|private|auth|licen[cs]e|encryption|master|account|app|client|"
                 "session|signing|subscription|shared)_?key)[0-9_]*$",
    [PASSWORD_WITHIN] = "(password|passwd|secret|_token|_api_key)_",
    [TOKEN] = "(token|_(db|pg)?pass|_pw|_auth|_authenticate|_credentials?|_creds|_bearer|_jwt|_pat|"
              "_sig|_signature)[0-9_]*$",
    [ANY_KEY] = "_key$",
    [ORDINARY_VALUE] = "(?i)^([0-9.]{1,3}|true|false|yes|no|on|off|none|auto|basic|trust|md5|"
                       "(sig)?(term|kill|int|hup))$",
    [RANDOM_VALUE] = "^(?=.*[0-9])(?=.*[A-Za-z])[\\w+/=-]{20,}$",
    [REFERENCE] = "^(\\$[A-Z_][A-Z0-9_]*|\\$\\{\\w+\\}|\\$\\(.*|\\{\\w+\\}|\\*+)$",
};

static bool matches(int pattern, const char *text)
{
    static GRegex *compiled[PATTERNS];
    if (!compiled[pattern])
        compiled[pattern] = g_regex_new(SOURCES[pattern], G_REGEX_RAW, 0, NULL);
    return g_regex_match(compiled[pattern], text, 0, NULL);
}

/* "--db.apiKey" gives "_db_api_key". */
static char *words_of(const char *name)
{
    GString *words = g_string_new("_");
    for (const char *at = name + strspn(name, "-"); *at; at++) {
        if (at > name && g_ascii_isupper(*at) && g_ascii_islower(at[-1]))
            g_string_append_c(words, '_');
        g_string_append_c(words, g_ascii_isalnum(*at) ? g_ascii_tolower(*at) : '_');
    }
    return g_string_free(words, FALSE);
}

bool sf_stands_for_a_value(const char *text)
{
    return matches(REFERENCE, text);
}

bool sf_names_a_secret(const char *name, const char *value)
{
    bool is_working_folder = g_str_equal(name, "PWD") && *value == '/';
    if (!*value || is_working_folder || sf_stands_for_a_value(value))
        return false;
    g_autofree char *words = words_of(name);
    if (matches(NOT_A_VALUE, words))
        return false;
    if (matches(PASSWORD, words))
        return true;
    if (matches(ORDINARY_VALUE, value))
        return false;
    bool is_variable = !name[strspn(name, G_CSET_A_2_Z G_CSET_DIGITS "_")] && strchr(name, '_');
    bool is_number = !value[strspn(value, G_CSET_DIGITS ".")];
    if (matches(ANY_KEY, words))
        return (is_variable && !is_number) || matches(RANDOM_VALUE, value);
    return matches(TOKEN, words) || (is_variable && !is_number && matches(PASSWORD_WITHIN, words));
}
