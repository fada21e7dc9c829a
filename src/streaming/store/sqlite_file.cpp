#include "streaming/store/sqlite_file.hpp"

#include <algorithm>

namespace scree::store {

std::size_t TrialFile::read(std::uint64_t offset, std::span<std::byte> bytes) {
    if (offset >= size_) return 0;
    bytes = bytes.first(
        static_cast<std::size_t>(std::min<std::uint64_t>(bytes.size(), size_ - offset)));
    std::ranges::fill(bytes.subspan(file_.read(offset, bytes)), std::byte{0});
    auto written = writes_.upper_bound(offset);
    if (written != writes_.begin()) --written;
    for (; written != writes_.end() && written->first < offset + bytes.size(); ++written)
        copyOverlap(written->first, written->second, offset, bytes);
    return bytes.size();
}

void TrialFile::write(std::uint64_t offset, std::span<const std::byte> bytes) {
    writes_[offset].assign(bytes.begin(), bytes.end());
    size_ = std::max<std::uint64_t>(size_, offset + bytes.size());
}

void copyOverlap(std::uint64_t sourceOffset, std::span<const std::byte> source,
                 std::uint64_t targetOffset, std::span<std::byte> target) {
    const std::uint64_t first = std::max(sourceOffset, targetOffset);
    const std::uint64_t end = std::min(sourceOffset + source.size(), targetOffset + target.size());
    if (first < end)
        std::copy_n(&source[static_cast<std::size_t>(first - sourceOffset)], end - first,
                    &target[static_cast<std::size_t>(first - targetOffset)]);
}

}  // namespace scree::store
