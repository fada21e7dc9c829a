// Puts the files that a project's worlds read into its exports. Godot takes only resources by
// itself.
#pragma once

namespace scree::gd {

inline constexpr const char* kEditorPlugin = "ScreeEditorPlugin";

void addEditorClasses();

}  // namespace scree::gd
