// Small worlds, and the promises that any world must keep.
#pragma once

#include <string_view>

#include <scree/files.hpp>

#include "fuzz/sections.hpp"

namespace scree::fuzz {

inline const Execution kOneThread{.threads = 1};

/// A short material file in which every rule has a part. The built-in ones would take longer to
/// read than all the rest of an input.
std::string_view fewMaterialsText();
const MaterialSet& fewMaterials();

/// Fills a rectangle of 64 × 64 cells with something for every kind of section.
void furnish(World& world, Point corner);

/// Whether work on the whole world is quick.
bool isSmall(const World& world);

/// Makes every query of a view.
void lookAt(World& world, Rect view);
/// A world's save must open, with its hash.
World reopen(const World& world, const Execution& execution = kOneThread);
/// Steps and reads it. A save and a snapshot of it must then go on as it does.
void exercise(World& world, int ticks);

}  // namespace scree::fuzz
