#include "base/archive.hpp"

#include "base/text.hpp"

namespace scree {
namespace {

/// Ends data that has added fields. Data without any has no footer, as in the first format.
struct Footer {
    static constexpr std::uint64_t kMark = 0xa7d3'64e5'9bc4'e1f6;

    std::uint64_t start = 0;  ///< The byte offset of the added fields.
    std::uint64_t mark = kMark;
};

}  // namespace

Archive::Archive(std::span<const std::byte> bytes) : Archive(ByteReader(bytes)) {
    if (bytes.size() < sizeof(Footer)) return;
    const auto footer = ByteReader(bytes.last(sizeof(Footer))).get<Footer>();
    if (footer.mark != Footer::kMark) return;
    ByteReader in(bytes.first(bytes.size() - sizeof(Footer)));
    stream_.in = ByteReader(in.take(footer.start));
    while (!in.rest.empty()) {
        const std::span<const std::byte> name = in.take(in.get<std::uint64_t>());
        Stream& own = added_[{reinterpret_cast<const char*>(name.data()), name.size()}];
        own.in = ByteReader(in.take(in.get<std::uint64_t>()));
    }
}

std::span<const std::byte> Archive::finish() {
    require(stream_.in.rest.empty(), "a section is too long");
    ByteWriter& out = stream_.out;
    const Footer footer{out.bytes.size()};
    for (const auto& [name, own] : added_) {
        if (!own.in.rest.empty())
            throw NewerData("it is from a later version of Scree, which added " + inQuotes(name));
        if (!loads_) (*this)(name, own.out.bytes);
    }
    if (!loads_ && hasAddedFields()) out.put(footer);
    added_.clear();
    return out.bytes;
}

void Archive::clear() {
    SCREE_ASSERT(!loads_);
    stream_.out.bytes.clear();
    added_.clear();
}

}  // namespace scree
