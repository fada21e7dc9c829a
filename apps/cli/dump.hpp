// A field of the world as a NumPy array.
#pragma once

#include <span>
#include <string_view>

#include <scree/world.hpp>

#include "cli/output_file.hpp"

namespace scree::cli {

struct DumpField {
    std::string_view name;
    /// Writes a .npy file of shape (height, width).
    Status (*write)(const World& world, Rect region, OutputFile& file);
};

std::span<const DumpField> dumpFields();

}  // namespace scree::cli
