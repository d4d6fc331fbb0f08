#pragma once

#include "data/result.h"

/* Masks the secrets in each text of the result that may quote a command, its keys or its output. */
void sf_result_mask_secrets(SfResult *result);
