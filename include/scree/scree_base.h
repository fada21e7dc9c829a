/* What the two C APIs share (docs/embedding.md).
 *
 * Every call that can fail returns a scree_status. A failed call changes nothing unless it says so,
 * and writes no output except a list's count. A later release may add statuses and kinds. A pointer
 * may be null only where its comment allows it. Text is UTF-8.
 *
 * A handle is an opaque number with a pointer's type. A destroyed one is refused, and never
 * given out again. One thread at a time may use a handle, and a stream and its world count as one.
 * A callback must not use the handle that called it.
 *
 * A struct that begins with `size` may grow in a later release. Set `size` to its sizeof before
 * passing it, in or out; for an array, in its first element. Other structs never change.
 * Where there is a scree_default_ call for a struct, begin with it: zeros are not its defaults.
 *
 * A call that lists into `out` sets `*count` to the number of items. If that exceeds `capacity`, it
 * writes no items and returns SCREE_SHORT_BUFFER. To ask for the count alone, pass a null `out` and
 * a `capacity` of 0. */
#ifndef SCREE_BASE_H
#define SCREE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <scree/export.h>

#define SCREE_VERSION_MAJOR 0
#define SCREE_VERSION_MINOR 1
#define SCREE_VERSION_PATCH 0
/** The version of these headers, for comparing with the library's. */
#define SCREE_VERSION \
    (SCREE_VERSION_MAJOR * 1000000 + SCREE_VERSION_MINOR * 1000 + SCREE_VERSION_PATCH)

typedef int32_t scree_status;
enum {
    SCREE_OK = 0,
    /** A value out of range, an id that names nothing, or a bad file. The message tells which. */
    SCREE_REFUSED = 1,
    SCREE_NULL_POINTER = 2,
    SCREE_STALE_HANDLE = 3,
    SCREE_SHORT_BUFFER = 4,
    /** A struct's `size` is unset, or is from a later release than the library. */
    SCREE_WRONG_SIZE = 5,
    /** Destroy the handle: it may have been left half changed. */
    SCREE_OUT_OF_MEMORY = 6,
    /** A fault in Scree, or an exception from a callback. Destroy the handle. */
    SCREE_FAULT = 7
};

/** Calls `task(job, i)` once for each i below `count`, on any threads, and returns when all have.
 */
typedef void (*scree_parallel_for)(void* user, size_t count, void (*task)(void* job, size_t index),
                                   void* job);

/** Threads and instruction set. They never change a result. Zeros are its defaults. */
typedef struct scree_execution {
    uint32_t size;
    int32_t threads; /**< 0 uses every core. */
    const char* isa; /**< Such as "avx2", or null for the fastest. */
    /** Unless null, it does all parallel work, and Scree starts no thread. */
    scree_parallel_for parallel_for;
    void* user; /**< Passed to `parallel_for`. It must outlive the handle. */
} scree_execution;

#endif
