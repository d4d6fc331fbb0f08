/* How a plug-in exports its descriptor. Include <scalefit/workload.h> or <scalefit/lock.h>. */
#ifndef SCALEFIT_EXPORT_H
#define SCALEFIT_EXPORT_H

/* Changes only if a plug-in built before could no longer work. */
#define SCALEFIT_ABI 1

#ifdef __cplusplus
#define SCALEFIT_EXTERN extern "C"
#else
#define SCALEFIT_EXTERN extern
#endif

/* The pragmas are for g++, which warns of every optional field that is left out. */
/* clang-format off */
#define SCALEFIT_EXPORT(type, symbol, ...)                                                         \
    SCALEFIT_EXTERN __attribute__((visibility("default"))) const struct type symbol;               \
    _Pragma("GCC diagnostic push")                                                                 \
    _Pragma("GCC diagnostic ignored \"-Wmissing-field-initializers\"")                             \
    const struct type symbol = {                                                                   \
        .abi = SCALEFIT_ABI, .descriptor_size = sizeof(struct type), __VA_ARGS__};                 \
    _Pragma("GCC diagnostic pop")                                                                  \
    struct type
/* clang-format on */

#endif
