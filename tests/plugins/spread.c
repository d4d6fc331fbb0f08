/* A fixed amount of arithmetic, shared between OpenMP threads or, with -DWITH_MPI, MPI ranks. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef WITH_MPI
#include <mpi.h>
#endif

enum {
    PIECES = 240
};

static uint64_t piece(uint64_t state, long steps)
{
    for (long i = 0; i < steps; i++)
        state = (state ^ (state >> 29)) * 6364136223846793005U + 1;
    return state;
}

/* The argument is the number of steps in a piece. A negative number never ends. */
int main(int argc, char **argv)
{
    int rank = 0;
    int ranks = 1;
#ifdef WITH_MPI
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
#endif
    long steps = argc > 1 ? strtol(argv[1], NULL, 10) : 1;
    uint64_t sum = 0;
#ifdef _OPENMP
#pragma omp parallel for reduction(+ : sum)
#endif
    for (int i = rank; i < PIECES; i += ranks)
        sum += piece(i, steps < 0 ? INT64_MAX : steps);
#ifdef WITH_MPI
    MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
    MPI_Finalize();
#endif
    if (rank == 0)
        printf("ranks %d, sum %llu\n", ranks, (unsigned long long)sum);
    return 0;
}
