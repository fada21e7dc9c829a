#include "render/tile_buffer.hpp"

#include <algorithm>

#include <hwy/cache_control.h>

#include "base/assert.hpp"
#include "base/rect.hpp"

namespace scree {

void TileBuffer::start(const Canvas& canvas, Rect shown) {
    canvas_ = canvas;
    shown_ = shown;
    streamed_ = area(shown) >= kStreamedArea;
    stays_ = false;
}

void TileBuffer::moveTo(Rect tile) {
    SCREE_ASSERT(intersect(tile, shown_) == tile);
    tile_ = tile;
    top_ = tile.y & kChunkLast;
    origin_ = canvas_.index({tile.x, tile.y - top_});
    lastStayed_ = stays_;
    // It needs a whole tile on its left to fill its first line, and any on its right for its last.
    stays_ = streamed_ && tile.x - shown_.x >= kChunkSide &&
             tile.x + tile.width < shown_.x + shown_.width;
}

template <class Item>
void TileBuffer::copy(PlaneRow<Item>& row, Item* out) const {
    const std::size_t back = lastStayed_ ? bytesIntoLine(out) : 0;
    const std::size_t count = back + tile_.width * sizeof(Item);
    const std::uint8_t* from = row.at(tile_.x & kChunkLast) - back;
    std::uint8_t* to = reinterpret_cast<std::uint8_t*>(out) - back;
    if (!streamed_) {
        std::memmove(to, from, count);
        return;
    }
    const std::size_t head = std::min((kLineBytes - bytesIntoLine(to)) % kLineBytes, count);
    const std::size_t tail = count - (count - head) % kLineBytes;
    std::memmove(to, from, head);
    streamLines_(from + head, tail - head, to + head);
    std::memmove(to + tail, from + tail, count - tail);
    row.keepEnd();
}

void TileBuffer::finish() {
    if (stays_) return;
    for (int line = 0; line < tile_.height; ++line) {
        const std::size_t first = origin_ + (top_ + line) * canvas_.stride;
        copy(rows_[top_ + line].colors, &canvas_.colors[first]);
        if (glows()) copy(rows_[top_ + line].glow, &canvas_.glow[first]);
    }
    // Without a fence, another thread might see the streamed lines late.
    if (streamed_ && tile_.y + tile_.height == shown_.y + shown_.height) hwy::FlushStream();
}

}  // namespace scree
