#pragma once

#include "base/bytes.hpp"
#include "materials/table.hpp"

namespace scree {

/// Writes all that the rules can read from the table, for the world's hash.
void digest(const MaterialTable& table, ByteWriter& out);

}  // namespace scree
