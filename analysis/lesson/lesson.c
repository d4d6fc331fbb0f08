#include "lesson/lesson.h"

#include "model/laws.h"

/* Below this share of its ceiling, a curve does not show that it has one. */
static const double NEAR_CEILING = 0.7;

static double linear(G_GNUC_UNUSED const double *parameters, double n)
{
    return n;
}

static double amdahl(const double *parameters, double n)
{
    return sf_amdahl_speedup(parameters[0], n);
}

static double amdahl_ceiling(const double *parameters)
{
    return 1 / parameters[0];
}

static double gustafson(const double *parameters, double n)
{
    return sf_gustafson_speedup(parameters[0], n);
}

static double usl(const double *parameters, double n)
{
    return sf_usl_speedup(parameters[0], parameters[1], n);
}

static double queue_ceiling(const double *parameters)
{
    return parameters[0] > 0 ? 1 + parameters[1] / parameters[0] : INFINITY;
}

static double queue(const double *parameters, double n)
{
    return fmin(n, queue_ceiling(parameters));
}

const SfLessonLaw sf_lesson_laws[] = {
    {"linear", "Linear scaling", {NULL}, false, linear, NULL},
    {"amdahl", "Amdahl's law", {"serial"}, false, amdahl, amdahl_ceiling},
    {"gustafson", "Gustafson's law", {"serial"}, false, gustafson, NULL},
    {"usl", "The USL", {"alpha", "beta"}, false, usl, NULL},
    {"queue", "A queue for one lock", {"hold", "think"}, true, queue, queue_ceiling},
    {0},
};

const SfLessonLaw *sf_lesson_law(const char *name)
{
    for (const SfLessonLaw *law = sf_lesson_laws; law->name; law++)
        if (g_str_equal(law->name, name))
            return law;
    return NULL;
}

static void clear_claim(void *item)
{
    SfClaim *claim = item;
    g_free(claim->expectation);
    g_free(claim->forecast);
    g_free(claim->message);
}

SfLesson *sf_lesson_new(void)
{
    SfLesson *lesson = g_new(SfLesson, 1);
    *lesson = (SfLesson){.series = g_ptr_array_new(),
                         .specs = g_ptr_array_new_with_free_func(g_free),
                         .claims = g_array_new(FALSE, FALSE, sizeof(SfClaim)),
                         .elapsed_s = NAN};
    g_array_set_clear_func(lesson->claims, clear_claim);
    return lesson;
}

void sf_lesson_free(SfLesson *lesson)
{
    g_free(lesson->name);
    g_free(lesson->title);
    g_free(lesson->question);
    g_free(lesson->reasoning);
    g_free(lesson->explanation);
    g_free(lesson->remedy);
    g_ptr_array_unref(lesson->series);
    g_ptr_array_unref(lesson->specs);
    g_array_unref(lesson->claims);
    g_free(lesson);
}

double sf_claim_speedup(const SfClaim *claim, double n)
{
    return claim->law->speedup(claim->parameters, n) /
           claim->law->speedup(claim->parameters, sf_point_at(claim->series, 0)->n);
}

double sf_claim_ceiling(const SfClaim *claim)
{
    const SfLessonLaw *law = claim->law;
    double base = law->speedup(claim->parameters, sf_point_at(claim->series, 0)->n);
    return law->ceiling ? law->ceiling(claim->parameters) / base : INFINITY;
}

bool sf_claim_nears_ceiling(const SfClaim *claim)
{
    return sf_claim_speedup(claim, claim->n) >= NEAR_CEILING * sf_claim_ceiling(claim);
}

const SfClaim *sf_lesson_curve(const SfLesson *lesson, const SfSeries *series)
{
    for (guint i = 0; i < lesson->claims->len; i++)
        if (sf_claim_at(lesson, i)->series == series && sf_claim_at(lesson, i)->law)
            return sf_claim_at(lesson, i);
    return NULL;
}

bool sf_lesson_is_remedy(const SfLesson *lesson, const SfSeries *series)
{
    bool remedy = false;
    for (guint i = 0; i < lesson->claims->len; i++) {
        const SfClaim *claim = sf_claim_at(lesson, i);
        if (claim->series != series)
            continue;
        if (!claim->remedy)
            return false;
        remedy = true;
    }
    return remedy;
}
