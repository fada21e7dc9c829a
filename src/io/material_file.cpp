#include "io/material_file.hpp"

#include <utility>

#include <scree/files.hpp>

#include "base/os.hpp"
#include "io/material_reader.hpp"
#include "io/scene_files.hpp"

namespace scree {
namespace {

// A save spells out all that was inherited, which can be more than one file may hold.
constexpr std::size_t kMaxSavedValues = std::size_t{kMaxMaterials} * kMaxTags * 2;

MaterialSet withDocument(MaterialSet base, Value document, const WarningHandler& onWarning) {
    MaterialReader reader(std::move(base), document.where);
    reader.addFile(std::move(document));
    Warnings warnings;
    MaterialSet set = std::move(reader).finish(warnings);
    warnings.deliver(onWarning);
    return set;
}

}  // namespace

Result<MaterialSet> parseMaterials(std::string_view text, std::string_view sourceName,
                                   MaterialSet base, const WarningHandler& onWarning) {
    return reported(sourceName, [&] {
        return withDocument(std::move(base), parseDocument(text, sourceName, kMaxSavedValues),
                            onWarning);
    });
}

Result<MaterialSet> parseWrittenMaterials(std::string_view text) {
    constexpr std::string_view kName = "materials";
    return reported(kName, [&] {
        MaterialReader reader({}, Location::wholeFile(kName));
        reader.addWrittenFile(parseWrittenDocument(text, kName, kMaxSavedValues));
        Warnings ignored;
        return std::move(reader).finish(ignored);
    });
}

Result<MaterialSet> loadMaterials(const std::filesystem::path& file, MaterialSet base,
                                  const WarningHandler& onWarning, const FileReader& reader) {
    return reported(os::utf8Of(file), [&] {
        const std::string text = orThrow(readThrough(reader, file, kMaxTextBytes));
        return withDocument(std::move(base), parseMaterialFile(text, os::utf8Of(file)), onWarning);
    });
}

}  // namespace scree
