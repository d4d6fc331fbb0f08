/* N inside a name, as in "BM_push/threads:8" or "pigz -p 8". */
#pragma once

#include "base/error.h"

/*
 * The label of the number that is N in `names`: `wanted`, which may also be a number's place from
 * 1, or else the one label that means workers and whose number varies. The error lists the labels.
 */
char *sf_choose_label(const GPtrArray *names, const char *wanted, GError **error);

/* Returns N and puts the name of the series in `rest`, or returns NaN if the label is not there. */
double sf_split_name(const char *name, const char *label, GString *rest);

/*
 * Where N is known but has no label, finds which numbers of a name stand for it: those that make
 * the name agree with most names at other sizes. Add every name before asking for any.
 */
typedef struct SfTemplates SfTemplates;

SfTemplates *sf_templates_new(void);
void sf_templates_free(SfTemplates *templates);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfTemplates, sf_templates_free)

void sf_templates_add(SfTemplates *templates, const char *name, double n);

/* The name with "{n}" for those numbers. It lasts as long as `templates`. */
const char *sf_template_of(const SfTemplates *templates, const char *name, double n);
