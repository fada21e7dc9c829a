// Which material each colour of a picture names.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <scree/materials.hpp>

namespace scree {

/// The squared Euclidean distance between two colours in RGB. Alpha plays no part.
int squaredDistance(Color a, Color b);
/// As 0xrrggbb.
std::uint32_t packRgb(Color color);

class Palette {
public:
    struct Key {
        Color color;
        MaterialId material = kEmpty;
        bool named = false;  ///< Whether the scene names it, so that its painter uses it.
    };

    Palette() = default;
    /// Every material's own colour, and white and black for `empty` if no material has them. Of two
    /// materials that share a colour, the later wins.
    explicit Palette(const MaterialSet& set);

    /// Adds or replaces a named key.
    void set(Color color, MaterialId material);
    std::span<const Key> keys() const { return keys_; }
    /// The key of exactly this colour, or null. Alpha plays no part.
    const Key* find(Color color) const;
    /// Finds the nearest key by comparing with every one.
    const Key& nearest(Color color) const;
    /// Whether a pixel is left out: its alpha is below 128, and it is not exactly the colour of a
    /// material that is so transparent, as glass is.
    bool skips(Color pixel) const;

private:
    void put(Key key);

    std::vector<Key> keys_;
    std::unordered_map<std::uint32_t, std::size_t> indices_;
    std::unordered_set<std::uint32_t> clearColors_;
};

}  // namespace scree
