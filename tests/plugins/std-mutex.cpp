// A C++ lock, as docs/compare.md shows it.
#include <scalefit/lock.h>

#include <new>
#include <shared_mutex>

using Lock = std::shared_mutex;

SCALEFIT_LOCK(
        .name = "shared_mutex", .size = sizeof(Lock),
        .acquire = [](void *lock, void *) { static_cast<Lock *>(lock)->lock(); },
        .release = [](void *lock, void *) { static_cast<Lock *>(lock)->unlock(); },
        .acquire_read = [](void *lock, void *) { static_cast<Lock *>(lock)->lock_shared(); },
        .release_read = [](void *lock, void *) { static_cast<Lock *>(lock)->unlock_shared(); },
        .setup = [](void *lock) { new (lock) Lock; });
