// Inputs in the form of a save's sections, bare of compression and checksums. A target adds those,
// so that no change is stopped short of the decoders.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scree::fuzz {

struct Section {
    std::string tag;  ///< Four bytes.
    std::string body;
};
using Sections = std::vector<Section>;

/// A length that runs past the end is cut there.
Sections splitSections(std::string_view input);
std::string joinSections(const Sections& sections);

/// To and from the envelope of a save or a recording.
std::string packSave(const Sections& sections);
Sections unpackSave(std::string_view file);

}  // namespace scree::fuzz
