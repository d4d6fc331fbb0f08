/* Multiplies small matrices with whichever BLAS it is linked to, such as -lopenblas. */
#include <scalefit/workload.h>

enum {
    ROW_MAJOR = 101,
    NO_TRANSPOSE = 111,
    SIDE = 48,
    CELLS = SIDE * SIDE
};

/* Declared here so that the file can be checked without a BLAS's headers. */
void cblas_dgemm(int order, int transpose_a, int transpose_b, int m, int n, int k, double alpha,
                 const double *a, int lda, const double *b, int ldb, double beta, double *c,
                 int ldc);

struct matrices {
    double a[CELLS], b[CELLS], product[CELLS];
};

static const char *setup_worker(struct scalefit_worker *w)
{
    struct matrices *m = w->local;
    for (int i = 0; i < CELLS; i++) {
        m->a[i] = 1 + i % 7;
        m->b[i] = 1 + i % 5;
    }
    return NULL;
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    struct matrices *m = w->local;
    while (ops--)
        cblas_dgemm(ROW_MAJOR, NO_TRANSPOSE, NO_TRANSPOSE, SIDE, SIDE, SIDE, 1, m->a, SIDE, m->b,
                    SIDE, 0, m->product, SIDE);
}

SCALEFIT_WORKLOAD(.name = "dgemm", .local_size = sizeof(struct matrices), .run = run,
                  .setup_worker = setup_worker);
