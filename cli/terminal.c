#include "cli/terminal.h"

#include "base/secrets.h"
#include "data/json.h"

#include <errno.h>
#include <math.h>
#include <sys/ioctl.h>
#include <unistd.h>

static const double REDRAW_S = 0.1;
static double bar_drawn_at_s = NAN;
static int output_fault;

static bool is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

SfStyle sf_stream_style(FILE *stream)
{
    struct winsize size = {0};
    ioctl(fileno(stream), TIOCGWINSZ, &size);
    const char *no_colour = g_getenv("NO_COLOR");
    return (SfStyle){.colour = is_terminal(stream) && !(no_colour && *no_colour),
                     .columns = size.ws_col};
}

static void erase_bar(void)
{
    if (!isnan(bar_drawn_at_s))
        (void)fputs("\r\033[K", stderr);
    bar_drawn_at_s = NAN;
}

void sf_print(const char *text)
{
    erase_bar();
    if (!output_fault && fputs(text, stdout) == EOF)
        output_fault = errno;
}

int sf_flush_output(void)
{
    if (!output_fault && fflush(stdout) == EOF)
        output_fault = errno;
    return output_fault;
}

void sf_print_and_free(char *text)
{
    sf_print(text);
    g_free(text);
}

void sf_print_json(const json_t *document)
{
    sf_print_and_free(sf_json_text(document));
}

void sf_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *masked = sf_mask_evident_secrets(text);
    g_autofree char *line = sf_printable(masked);
    erase_bar();
    sf_flush_output();
    (void)fprintf(stderr, "%s\n", line);
}

void sf_show_progress(double elapsed_s, double left_s)
{
    if (fabs(elapsed_s - bar_drawn_at_s) < REDRAW_S || !is_terminal(stderr))
        return;
    bar_drawn_at_s = elapsed_s;
    SfStyle style = sf_stream_style(stderr);
    int width = CLAMP(sf_style_width(style) - 36, 4, 40);
    int done = (int)round(width * elapsed_s / fmax(elapsed_s + left_s, REDRAW_S));
    g_autoptr(GString) line = g_string_new("\rMeasuring ");
    sf_append_repeated(line, "█", done);
    sf_append_repeated(line, "░", width - done);
    int seconds = (int)fmin(ceil(left_s), 1e8);
    g_string_append_printf(line, " up to %d:%02d left\033[K", seconds / 60, seconds % 60);
    (void)fputs(line->str, stderr);
}
