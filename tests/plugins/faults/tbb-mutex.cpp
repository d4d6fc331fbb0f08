/*
 * BASE is oneTBB's spin_mutex, and NEW its queuing_mutex, which is slower when holds are short and
 * contended. Link it with -ltbb.
 */
#include <scalefit/lock.h>

#include <new>
#include <oneapi/tbb/queuing_mutex.h>
#include <oneapi/tbb/spin_mutex.h>
#include <type_traits>

#ifndef NEW
#define NEW 0
#endif

using Mutex = std::conditional_t<NEW, tbb::queuing_mutex, tbb::spin_mutex>;
using Guard = Mutex::scoped_lock;

static void setup(void *lock)
{
    new (lock) Mutex;
}

static void setup_worker(void *, void *local)
{
    new (local) Guard;
}

static void acquire(void *lock, void *local)
{
    static_cast<Guard *>(local)->acquire(*static_cast<Mutex *>(lock));
}

static void release(void *, void *local)
{
    static_cast<Guard *>(local)->release();
}

SCALEFIT_LOCK(.name = "tbb-mutex", .size = sizeof(Mutex), .local_size = sizeof(Guard),
              .acquire = acquire, .release = release, .setup = setup, .setup_worker = setup_worker);
