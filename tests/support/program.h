/* Running the real program as a user would, in a scratch folder that is the current directory. */
#pragma once

#include "data/json.h"
#include "support/check.h"

#define PLUGINS SOURCE_DIR "/tests/plugins/"

/* A cmocka group's set-up and teardown. The set-up puts `scalefit` first on PATH. */
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

/* Valid until the next command is run. */
typedef struct {
    int status;
    char *out;
    char *err;
    json_t *json; /* standard output, if that is JSON */
} Outcome;

/* Runs a line of `sh`. `expect` also asserts its exit status. */
const Outcome *shell(const char *format, ...) G_GNUC_PRINTF(1, 2);
#define expect(status, ...) check_status(shell(__VA_ARGS__), status, __FILE__, __LINE__)
const Outcome *check_status(const Outcome *outcome, int status, const char *file, int line);

/* Asserts status 2, nothing on standard output, and one line on standard error that holds `part`.
 */
#define expect_refusal(part, ...) check_refusal(shell(__VA_ARGS__), part, __FILE__, __LINE__)
void check_refusal(const Outcome *outcome, const char *part, const char *file, int line);

/* The value at a path such as "series.0.points.1.n"; NULL, NaN or NULL if there is none. */
json_t *json_at(json_t *root, const char *path);
double number_at(json_t *root, const char *path);
const char *text_at(json_t *root, const char *path);

bool has_finding(json_t *series, const char *code);

void write_file(const char *path, const char *text);

/* Skips the test if fewer CPUs than this can be busy at once. */
void need_cpus(int count);

/* Skips the test under older qemu-user, which refuses the call that finds orphaned processes. */
void need_subreaper(void);

/* Waits a little for every process whose current directory is the scratch folder to end. */
void assert_no_process_left(void);
