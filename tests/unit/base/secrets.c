#include "base/secrets.h"

#include "support/check.h"

static void assert_masked(const char *text, const char *expected)
{
    g_autofree char *masked = sf_mask_secrets(text);
    assert_string_equal(masked, expected);
    g_autofree char *again = sf_mask_secrets(masked);
    assert_string_equal(again, expected);
}

static char *with(const char *form, const char *value)
{
    GString *text = g_string_new(form);
    g_string_replace(text, "§", value, 0);
    return g_string_free(text, FALSE);
}

/* Alone, as one word of a command line, and as a word of that word. */
static void assert_masked_at_any_depth(const char *form, const char *secret)
{
    g_autofree char *text = g_strdup(form);
    for (int depth = 0; depth < 3; depth++) {
        g_autofree char *given = with(text, secret);
        g_autofree char *expected = with(text, SF_MASK);
        assert_masked(given, expected);
        g_autofree char *inner = text;
        g_autofree char *quoted = g_shell_quote(inner);
        text = g_strconcat("run --prepare ", quoted, " -t 1", NULL);
    }
}

TEST(the_forms_in_use_are_masked)
{
    const char *const forms[] = {
        "sysbench --mysql-password=§ --threads={n} run",
        "load --token § -n {n}",
        "load -password § --api-key § --client_secret=§",
        "java -Dspring.datasource.password=§ -DapiKey=§ Main",
        "/usr/bin/mysqlslap -uroot -p§ --concurrency={n}",
        "cd /x && mariadb -p§ | pigz -p4",
        "redis-cli -h mysql -a § -p 6379",
        "redis-benchmark -a § -c {n}",
        "curl -u me:§ host",
        "curl -sSu me:§ --proxy-user you:§ -ume:§ host",
        "ab -A me:§ -c {n} host",
        "sshpass -p § ssh -p 22 host",
        "sshpass -p§ ssh host",
        "mongosh -u me -p §",
        "docker login -u me -p §",
        "sqlcmd -U sa -P §",
        "PGPASSWORD=§ pgbench -c {n}",
        "env API_KEY=§ MYSQL_PWD=§ STRIPE_KEY=§ SECRET_KEY_BASE=§ DB_PASS=§ ./load",
        "docker run -e GITHUB_TOKEN=§ --env=AWS_SECRET_ACCESS_KEY=§ image",
        "pgbench postgres://me:§@db:5432/bench",
        "load redis://:§@cache me:§@tcp(db)/x",
        "wrk 'https://host/?a=1&access_token=§&b=2'",
        "wrk https://host/?token=§",
        "wrk -H 'Authorization: Bearer §' host",
        "wrk -H Authorization: Basic § host",
        "wrk -H \"X-Api-Key: §\" -H 'token: §' -H 'Cookie: §' host",
        "psql 'password=§ host=db user=me'",
        "psql \"host=db password='§' user=me\"",
        "load 'Server=db;Uid=me;Pwd=§;Database=x'",
        "curl -d '{\"user\": \"me\", \"password\": \"§\"}' host",
        "curl -d \"{\\\"apiKey\\\":\\\"§\\\"}\" host",
        "mysql -e \"CREATE USER me IDENTIFIED BY '§'\"",
        "openssl enc -passin pass:§",
        "plug.c:token=§,work=1us",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        assert_masked_at_any_depth(forms[i], "hunter2");
        assert_masked_at_any_depth(forms[i], "x");
        assert_masked_at_any_depth(forms[i], "p@ss/w0rd!,é=");
    }
}

TEST(a_quoted_secret_is_masked_to_its_end)
{
    const char *const forms[] = {"load --password='§' -n 2", "load '--password=§' -n 2",
                                 "load --token \"§\" -n 2",  "PGPASSWORD='§' psql",
                                 "env 'PGPASSWORD=§' psql",  "mysql '-p§' db",
                                 "curl -u 'me:§' host",      "load 'Uid=me;Password=§;A=b'"};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        assert_masked_at_any_depth(forms[i], "two words & more");
    assert_masked("load --password=two\\ words -n 2", "load --password=*** -n 2");
}

TEST(a_token_is_known_by_its_shape)
{
    const char *const starts[] = {"ghp_", "glpat-", "xoxb-",
                                  "sk-",  "hf_",    "eyJ0123456789.abcdefgh."};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        g_autofree char *token = g_strconcat(starts[i], "0123456789abcdefghijABCDEFGHIJ", NULL);
        assert_masked_at_any_depth("load § -n 2", token);
    }
    assert_masked_at_any_depth("load --key=§ https://§@host", "0123456789abcdef0123");
}

TEST(ordinary_things_are_left_alone)
{
    const char *const texts[] = {
        "pigz -p {n} -p4 -k big.tar",
        "llm --max-tokens 100 --tokens=512 --eos-token 50256 --tokenizer gpt2 MAX_TOKEN=4096",
        "bench --keys=1000 --key-size 16 --num-keys 5 --key-pattern=R:R SORT_KEY=name",
        "sort --key=2 -k 2,2 -u a:b",
        "x264 --pass 1 --passes=2 --bypass cache --compass north",
        "psql --no-password bench --password -h db -p 5432",
        "load --password-file pw.txt --token-file=t TOKEN_PATH=/run/t --auth=none --author me",
        "mysql -p db -P 3306",
        "docker run --name mysql -p3306:3306 --user 1000:1000 image",
        "redis-benchmark -p 6379 -P 16; ls -a dir",
        "mkdir -pv out && cp -a x y",
        "curl -u me http://host:8080/a@b ssh://git@host:22/x 'http://[::1]:80/@me?key=a'",
        "PWD=/home/me OMP_NUM_THREADS={n} make -j{n}",
        "load --password=$PASSWORD --token ${token} -H 'Authorization: Bearer $TOKEN'",
        "Unexpected token: brace; it can't go on, and won't (using password: YES)",
        "./sk-learn-benchmark-of-long-name task-0123456789abcdefghijklmnop",
        "",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_masked_at_any_depth(texts[i], "");
}

TEST(a_remembered_secret_is_masked_in_any_form)
{
    sf_remember_secrets("load --password 'open sesame' --token=abcd --secret=1");
    assert_masked("denied: xopen sesame, abcd, abcde at N = 1",
                  "denied: x***, ***, abcde at N = 1");
    assert_masked("tried open ses … same again", "tried *** … *** again");
    sf_remember_secrets("sh -c 'load --token wxyz|wc'");
    assert_masked("denied: wxyz", "denied: ***");
    g_autofree char *evident = sf_mask_evident_secrets("Saved abcd.json");
    assert_string_equal(evident, "Saved abcd.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_forms_in_use_are_masked),
        cmocka_unit_test(a_quoted_secret_is_masked_to_its_end),
        cmocka_unit_test(a_token_is_known_by_its_shape),
        cmocka_unit_test(ordinary_things_are_left_alone),
        cmocka_unit_test(a_remembered_secret_is_masked_in_any_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
