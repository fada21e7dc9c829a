#include "cli/dump.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <type_traits>
#include <vector>

#include <fmt/format.h>

namespace scree::cli {
namespace {

/// Version 1.0: a magic string, a 16-bit length, and a Python dict padded to align the data.
template <class Value>
Status writeHeader(std::size_t rows, std::size_t columns, OutputFile& file) {
    constexpr std::size_t kSize = 128;
    std::string header("\x93NUMPY\x01\x00", 8);
    header += {static_cast<char>(kSize - header.size() - 2), '\0'};
    header +=
        fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({}, {}), }}",
                    std::endian::native == std::endian::little ? '<' : '>',
                    std::is_floating_point_v<Value> ? 'f' : 'u', sizeof(Value), rows, columns);
    header.resize(kSize - 1, ' ');
    header += '\n';
    return file.write(std::as_bytes(std::span(header)));
}

template <class Value, Status (World::*Read)(Rect, std::span<Value>) const>
Status writeField(const World& world, Rect region, OutputFile& file) {
    if (Status written = writeHeader<Value>(region.height, region.width, file); !written)
        return written;

    // In bands, so that a large dump needs little memory.
    constexpr int kBandCells = 1 << 20;
    const int bandRows = std::max(1, kBandCells / region.width);
    std::vector<Value> values;
    for (int row = 0; row < region.height; row += bandRows) {
        const Rect band{region.x, region.y + row, region.width,
                        std::min(bandRows, region.height - row)};
        values.resize(static_cast<std::size_t>(band.width) * band.height);
        if (Status read = (world.*Read)(band, values); !read) return read;
        if (Status written = file.write(std::as_bytes(std::span(values))); !written) return written;
    }
    return {};
}

constexpr std::array kFields{
    DumpField{"material", &writeField<MaterialId, &World::readMaterials>},
    DumpField{"temperature", &writeField<float, &World::readTemperatures>},
    DumpField{"pressure", &writeField<float, &World::readPressures>},
    DumpField{"stress", &writeField<float, &World::readStresses>},
};

}  // namespace

std::span<const DumpField> dumpFields() {
    return kFields;
}

Status writeTriples(std::span<const Triple> rows, OutputFile& file) {
    if (Status written = writeHeader<float>(rows.size(), 3, file); !written) return written;
    return file.write(std::as_bytes(rows));
}

}  // namespace scree::cli
