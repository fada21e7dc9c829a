#include "grid/fill_map.hpp"

namespace scree {

MaterialId FillMap::get(Point chunk) const {
    const auto page = pages_.find(pageOf(chunk));
    return page != pages_.end() ? page->second.fills[indexOf(chunk)] : kEmpty;
}

void FillMap::set(Point chunk, MaterialId material) {
    if (get(chunk) == material) return;
    Page& page = pages_[pageOf(chunk)];
    MaterialId& fill = page.fills[indexOf(chunk)];
    page.filled += (material != kEmpty ? 1 : 0) - (fill != kEmpty ? 1 : 0);
    fill = material;
    if (page.filled == 0) pages_.erase(pageOf(chunk));
}

}  // namespace scree
