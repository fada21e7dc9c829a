#include "memory.hpp"

#include <malloc.h>
#include <windows.h>

#include <psapi.h>

namespace scree::bench {

double heapMegabytes() {
    double bytes = 0;
    for (_HEAPINFO block{}; _heapwalk(&block) == _HEAPOK;) {
        if (block._useflag == _USEDENTRY) bytes += static_cast<double>(block._size);
    }
    return bytes / (1 << 20);
}

double residentMegabytes() {
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return static_cast<double>(counters.WorkingSetSize) / (1 << 20);
}

}  // namespace scree::bench
