/* cmocka, with the assertions that it lacks. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

/* cmocka 2 deprecates the only name that cmocka 1.1 has. */
#ifdef assert_int_in_range
#undef assert_in_range
#define assert_in_range assert_int_in_range
#endif

/* For a test's unused `state` parameter. */
#define TEST(name) static void name(G_GNUC_UNUSED void **state)

/* In double precision, and NaN fails; cmocka's assert_float_equal does neither. */
#define assert_close(actual, expected, tolerance)                                                  \
    check_close(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, TRUE, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, FALSE, __FILE__, __LINE__)
/* Asserts that a GError is set and holds `part`, then clears it. */
#define assert_error(error, part) check_error(&(error), part, __FILE__, __LINE__)

void check_close(double actual, double expected, double tolerance, const char *expression,
                 const char *file, int line);
void check_contains(const char *text, const char *part, gboolean wanted, const char *file,
                    int line);
void check_error(GError **error, const char *part, const char *file, int line);
