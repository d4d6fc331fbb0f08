#include "support/check.h"

#include <math.h>
#include <string.h>

void check_close(double actual, double expected, double tolerance, const char *expression,
                 const char *file, int line)
{
    if (fabs(actual - expected) <= tolerance)
        return;
    print_error("%s is %.10g, not %.10g +/- %g\n", expression, actual, expected, tolerance);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, gboolean wanted, const char *file, int line)
{
    if (text && (strstr(text, part) != NULL) == wanted)
        return;
    print_error("\"%s\" is %s:\n%s\n", part, wanted ? "missing from" : "not wanted in",
                text ? text : "(null)");
    _fail(file, line);
}

void check_error(GError **error, const char *part, const char *file, int line)
{
    check_contains(*error ? (*error)->message : NULL, part, TRUE, file, line);
    g_clear_error(error);
}
