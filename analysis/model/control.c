#include "model/control.h"

#include "model/laws.h"
#include "model/rate.h"
#include "model/statistics.h"

/* The net fraction, and how it moves with the logs of the two speed-ups. */
typedef struct {
    double value;
    double by_own;
    double by_control;
} Net;

/*
 * The machine slows only the parallel part, so of the implied fractions f and c the work's own is
 * (f - c)/(1 - c). In speed-ups, that is 1 - (1 - 1/own)/(1 - 1/control).
 */
static Net net_of_fixed_work(double own, double control)
{
    double parallel = (1 - 1 / own) / (1 - 1 / control);
    return (Net){1 - parallel, -1 / (own * (1 - 1 / control)), parallel / (control - 1)};
}

/* Gustafson's fraction of the speed-up that a machine without losses would have given. */
static Net net_of_growing_work(double own, double control, double n)
{
    double ideal = own * n / control;
    return (Net){sf_gustafson_serial(ideal, n), -ideal / (n - 1), ideal / (n - 1)};
}

void sf_allow_for_control(const SfSeries *series, const SfPoint *base, SfPoint *point)
{
    if (!base->controls || !point->controls)
        return;
    double n = point->n / base->n;
    SfRate control =
        sf_rate_product((const SfFactor[]){{point->controls, 1}, {base->controls, -1}}, 2, NULL);
    if (control.tainted)
        return;
    SfEstimate speedup = sf_rate_estimate(sf_rate_lasting(control, false), SF_CONFIDENCE);
    point->machine_efficiency = (SfEstimate){speedup.value / n, speedup.low / n, speedup.high / n};
    /* Where even the control gains nothing from more workers, there is nothing to tell apart. */
    if (!(speedup.value > 1) || speedup.low <= 1 || !(point->speedup.value > 0))
        return;

    double own = point->speedup.value;
    Net net = series->weak ? net_of_growing_work(own, control.value, n)
                           : net_of_fixed_work(own, control.value);
    /* What the machine does to both cancels, so the error comes from the rounds of all four. */
    const SfFactor factors[] = {{point->trials, net.by_own},
                                {base->trials, -net.by_own},
                                {point->controls, net.by_control},
                                {base->controls, -net.by_control}};
    SfRate joint = sf_rate_lasting(sf_rate_product(factors, 4, NULL), series->state_bound);
    double margin = sf_student_t(SF_CONFIDENCE, joint.df) * joint.error;
    if (!joint.tainted)
        point->net_serial_fraction =
            (SfEstimate){net.value, net.value - margin, net.value + margin};
}
