// The changes that pressure has yet to look at.
#pragma once

#include <span>

#include "base/bytes.hpp"
#include "base/recycled.hpp"
#include "grid/wake.hpp"

namespace scree {

/// The cells that have changed in each chunk.
using Disturbances = recycled::Map<Point, Extent, TopDown>;

/// Each chunk once, in the order of Disturbances.
recycled::Vector<Stirred> merged(std::span<const Stirred> changes);
void add(Disturbances& all, Point chunk, Extent extent);
/// It is quickest if they are merged().
void add(Disturbances& all, std::span<const Stirred> changes);

void write(const Disturbances& all, ByteWriter& out);
/// Throws MalformedData.
Disturbances readDisturbances(ByteReader& in, const Grid& grid);

}  // namespace scree
