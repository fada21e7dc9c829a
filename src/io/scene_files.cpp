#include "io/scene_files.hpp"

#include <fmt/format.h>

#include "input/file_system.hpp"

namespace scree {

Result<std::string> readThrough(const FileReader& reader, const std::filesystem::path& file,
                                std::size_t maxBytes) {
    if (!reader) return readFile(file, maxBytes);
    Result<std::string> bytes = reader(file);
    if (bytes && bytes->size() <= maxBytes) return bytes;
    return Error{
        fmt::format("{}: {}", os::utf8Of(file),
                    bytes ? describeTooLarge(bytes->size(), maxBytes) : bytes.error().message)};
}

}  // namespace scree
