// What the system says of the process's memory.
#pragma once

namespace scree::bench {

/// All that the process has allocated and not freed.
double heapMegabytes();
double residentMegabytes();

}  // namespace scree::bench
