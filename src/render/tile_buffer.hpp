// Holds a tile while it is drawn, and then passes it to the canvas. A canvas that is too large for
// the caches is streamed: written past them in whole cache lines, which spares reading it first.
// A tile then leaves a row at a time as the next replaces it, so memory works while the CPU does.
#pragma once

#include <array>
#include <cstring>

#include "base/compiler.hpp"
#include "base/prefetch.hpp"
#include "render/canvas.hpp"

namespace scree {

inline constexpr std::size_t kLineBytes = 64;

/// Copies whole cache lines. `to` must be the start of one.
using StreamLines = void (*)(const std::uint8_t* from, std::size_t bytes, std::uint8_t* to);

inline std::size_t bytesIntoLine(const void* place) {
    return reinterpret_cast<std::uintptr_t>(place) % kLineBytes;
}

/// A row of one plane. A line of the canvas may begin in the tile to the left, so it has room for
/// the end of that too.
template <class Item>
class alignas(kLineBytes) PlaneRow {
public:
    std::uint8_t* at(int x) { return &bytes_[kLineBytes + x * sizeof(Item)]; }
    void put(int x, Item item) { std::memcpy(at(x), &item, sizeof item); }

    /// Writes the lines that end in this tile. `out` is where its first item belongs.
    SCREE_ALWAYS_INLINE void stream(Item* out, StreamLines streamLines) {
        const std::size_t back = bytesIntoLine(out);
        streamLines(at(0) - back, kBytes, reinterpret_cast<std::uint8_t*>(out) - back);
        keepEnd();
    }

    SCREE_ALWAYS_INLINE void keepEnd() { std::memcpy(bytes_.data(), &bytes_[kBytes], kLineBytes); }

private:
    static constexpr std::size_t kBytes = kChunkSide * sizeof(Item);

    std::array<std::uint8_t, kLineBytes + kBytes> bytes_;
};

/// x and y count from the corner of the tile's chunk.
class TileBuffer {
public:
    struct Row {
        PlaneRow<Color> colors;
        PlaneRow<std::uint8_t> glow;
    };

    explicit TileBuffer(StreamLines streamLines) : streamLines_(streamLines) {}

    /// Tiles must then cover `shown` band by band, each from the left.
    void start(const Canvas& canvas, Rect shown);
    void moveTo(Rect tile);
    /// Call it once the tile is drawn.
    void finish();

    /// Call it once for each row of the tile, before that is drawn. A kernel passes its own
    /// function, so that it is inlined.
    SCREE_ALWAYS_INLINE void freeRow(int y, StreamLines streamLines) {
        const std::size_t first = origin_ + y * canvas_.stride;
        if (!stays_) [[unlikely]]
            fetch(first);
        if (!lastStayed_) return;
        rows_[y].colors.stream(&canvas_.colors[first - kChunkSide], streamLines);
        if (glows()) rows_[y].glow.stream(&canvas_.glow[first - kChunkSide], streamLines);
    }

    bool glows() const { return !canvas_.glow.empty(); }
    Row& row(int y) { return rows_[y]; }
    /// `cell` is in the world.
    void put(Point cell, Pixel pixel) {
        Row& its = rows_[cell.y & kChunkLast];
        its.colors.put(cell.x & kChunkLast, pixel.color);
        its.glow.put(cell.x & kChunkLast, pixel.glow);
    }

private:
    /// Prefetches the lines of a row that will not be streamed. Rows lie too far apart for the CPU
    /// to prefetch them by itself.
    SCREE_ALWAYS_INLINE void fetch(std::size_t first) const {
        const std::size_t last = first + tile_.width - 1;
        const std::size_t step = streamed_ ? kChunkSide : kLineBytes / sizeof(Color);
        for (std::size_t at = first; at < last; at += step) fetchAhead(&canvas_.colors[at]);
        fetchAhead(&canvas_.colors[last]);
        if (!glows()) return;
        fetchAhead(&canvas_.glow[first]);
        fetchAhead(&canvas_.glow[last]);
    }

    template <class Item>
    void copy(PlaneRow<Item>& row, Item* out) const;

    std::array<Row, kChunkSide> rows_{};
    StreamLines streamLines_;
    Canvas canvas_;
    Rect shown_;
    Rect tile_;
    int top_ = 0;
    std::size_t origin_ = 0;  ///< In the canvas, of the tile's column in row 0. It may wrap round.
    bool streamed_ = false;
    bool stays_ = false;  ///< Whether the tile stays until the next is drawn.
    bool lastStayed_ = false;
};

}  // namespace scree
