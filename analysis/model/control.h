/* What the machine itself loses, as the control shows it, and the serial fraction net of that. */
#pragma once

#include "data/result.h"

/* Sets the point's machine_efficiency and net_serial_fraction, if it and the baseline have
 * controls. */
void sf_allow_for_control(const SfSeries *series, const SfPoint *base, SfPoint *point);
