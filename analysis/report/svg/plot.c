#include "report/svg/plot.h"

#include <string.h>

static void free_trace(void *item)
{
    SfTrace *trace = item;
    g_free(trace->name);
    g_array_unref(trace->data);
    g_free(trace);
}

static void clear_rule(void *rule)
{
    g_free(((SfRule *)rule)->label);
}

void sf_plot_clear(SfPlot *plot)
{
    g_clear_pointer(&plot->traces, g_ptr_array_unref);
    g_clear_pointer(&plot->rules, g_array_unref);
}

SfTrace *sf_plot_add(SfPlot *plot, const char *name, SfTraceStyle style, int hue)
{
    if (!plot->traces)
        plot->traces = g_ptr_array_new_with_free_func(free_trace);
    SfTrace *trace = g_new(SfTrace, 1);
    *trace = (SfTrace){g_strdup(name), style, hue, g_array_new(FALSE, FALSE, sizeof(SfDatum))};
    g_ptr_array_add(plot->traces, trace);
    return trace;
}

void sf_trace_add(SfTrace *trace, SfDatum datum)
{
    if (isfinite(datum.x) && isfinite(datum.y.value))
        g_array_append_val(trace->data, datum);
}

void sf_trace_add_value(SfTrace *trace, double x, double y)
{
    sf_trace_add(trace, (SfDatum){.x = x, .y = {y, NAN, NAN}});
}

void sf_plot_add_level(SfPlot *plot, const char *name, SfTraceStyle style, int hue, double y)
{
    SfTrace *trace = sf_plot_add(plot, name, style, hue);
    sf_trace_add_value(trace, -G_MAXDOUBLE, y);
    sf_trace_add_value(trace, G_MAXDOUBLE, y);
}

void sf_plot_add_rule(SfPlot *plot, double x, const char *label, int hue)
{
    if (!plot->rules) {
        plot->rules = g_array_new(FALSE, FALSE, sizeof(SfRule));
        g_array_set_clear_func(plot->rules, clear_rule);
    }
    guint index = 0;
    while (index < plot->rules->len && g_array_index(plot->rules, SfRule, index).x < x)
        index++;
    if (index == plot->rules->len || g_array_index(plot->rules, SfRule, index).x != x) {
        SfRule rule = {x, g_strdup(label), hue};
        g_array_insert_val(plot->rules, index, rule);
        return;
    }
    SfRule *rule = &g_array_index(plot->rules, SfRule, index);
    if (!strstr(rule->label, label)) {
        g_autofree char *before = rule->label;
        rule->label = g_strjoin(", ", before, label, NULL);
    }
}

bool sf_plot_has_data(const SfPlot *plot)
{
    for (guint i = 0; plot->traces && i < plot->traces->len; i++)
        if (!sf_trace_is_guide(sf_trace_at(plot, i)) && sf_trace_at(plot, i)->data->len > 0)
            return true;
    return false;
}

bool sf_plot_has_oversubscribed(const SfPlot *plot)
{
    for (guint t = 0; t < plot->traces->len; t++)
        for (guint i = 0; i < sf_trace_at(plot, t)->data->len; i++)
            if (sf_datum_at(sf_trace_at(plot, t), i)->oversubscribed)
                return true;
    return false;
}
