/* How large a difference between sizes must be to stand out from a curve's noise. */
#pragma once

#include "model/curve.h"

typedef struct {
    const SfCurve *curve;
    double scatter; /* the least standard error of a sample */
    double late_n;  /* from this size on, it is `late_scatter` */
    double late_scatter;
    double t; /* allows for looking at every size */
} SfNoise;

SfNoise sf_noise_of(const SfCurve *curve);

/* The standard error of the log of the sample. */
double sf_noise_at(const SfNoise *noise, const SfSample *sample);

/* How far noise alone could move the log of the ratio of two samples. */
double sf_noise_margin(const SfNoise *noise, const SfSample *from, const SfSample *to);

/* By how much, in logs, `to` is surely below `expected` times `from`. */
double sf_sure_shortfall(const SfNoise *noise, const SfSample *from, const SfSample *to,
                         double expected);
