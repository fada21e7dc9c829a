// What saves and recordings have in common. The readers throw MalformedData.
#pragma once

#include <new>
#include <string>

#include "io/save_container.hpp"
#include "io/section_reader.hpp"

namespace scree {

/// A recording begins with this, where a save begins with its materials.
inline constexpr SectionTag kRecordingSection = tagOf("RCRD");

void writeMaterials(const MaterialSet& set, SaveWriter& writer);
MaterialSet readMaterials(std::span<const std::byte> payload);

void writeWorld(const World& world, SaveWriter& writer);
/// Makes the world of a save, as yet empty, from its `first` section and the next.
Result<World> readStart(const std::optional<SaveReader::Section>& first, SaveReader& reader,
                        const Execution& execution);

/// Calls `read` with a reader of the bytes, and returns what either throws as an Error.
template <class Read>
std::invoke_result_t<Read, SaveReader&> readGuarded(std::span<const std::byte> bytes,
                                                    const Read& read) {
    try {
        SaveReader reader(bytes);
        return read(reader);
    } catch (const NewerData& newer) {
        return Error{newer.what()};
    } catch (const TooLarge& excess) {
        return Error{std::string("the save is too large: ") + excess.what()};
    } catch (const std::bad_alloc&) {
        return Error{"there is not enough memory to open the save"};
    } catch (const MalformedData& fault) {
        return Error{std::string("the save is damaged: ") + fault.what()};
    }
}

}  // namespace scree
