/* Concurrency Kit's spinlocks, with the harness's spin hint on Arm, where the kit has none. */
#pragma once

#include <ck_pr.h>

#ifdef __aarch64__
#define ck_pr_stall() __asm__ volatile("isb" ::: "memory")
#endif

#include <ck_spinlock.h>
