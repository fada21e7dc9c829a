#include "fuzz/sections.hpp"

#include "fuzz/support.hpp"
#include "io/save_container.hpp"

namespace scree::fuzz {

Sections splitSections(std::string_view input) {
    Sections sections;
    while (input.size() >= 8) {
        const auto size = ByteReader(bytesOf(input.substr(4))).get<std::uint32_t>();
        sections.push_back({std::string(input.substr(0, 4)), std::string(input.substr(8, size))});
        input.remove_prefix(8 + sections.back().body.size());
    }
    return sections;
}

std::string joinSections(const Sections& sections) {
    ByteWriter out;
    for (const auto& [tag, body] : sections) {
        out.putAll(bytesOf(tag));
        out.put(static_cast<std::uint32_t>(body.size()));
        out.putAll(bytesOf(body));
    }
    return std::string(textOf(out.bytes));
}

std::string packSave(const Sections& sections) {
    SaveWriter writer;
    for (const auto& [tag, body] : sections)
        writer.add(ByteReader(bytesOf(tag)).get<SectionTag>(), bytesOf(body));
    return std::string(textOf(std::move(writer).finish()));
}

Sections unpackSave(std::string_view file) {
    Sections sections;
    SaveReader reader(bytesOf(file));
    while (const auto section = reader.next()) {
        sections.push_back(
            {{section->tag.begin(), section->tag.end()}, std::string(textOf(section->payload))});
    }
    return sections;
}

}  // namespace scree::fuzz
