#pragma once

#include <cstdint>
#include <string>

#include "sandbox/ui/input.hpp"

namespace scree::sandbox {

/// Lists the shortcuts of a 2D world, or of a 3D scene. Returns false once it is dismissed.
bool drawHelp(bool flat);

enum class Answer : std::uint8_t { None, Save, Discard, Cancel };

/// Asks what to do with the unsaved edits to a scene.
Answer askAboutEdits(const std::string& name, bool quitting, bool canSave, const Input& input);

}  // namespace scree::sandbox
