/* What `law` prints. */
#pragma once

#include "model/calculator.h"
#include "report/style.h"

char *sf_text_law(const SfLaw *law, SfStyle style);
char *sf_json_law(const SfLaw *law);
