#include "sandbox/play/canvas.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "imaging/bloom.hpp"
#include "sandbox/play/rects.hpp"

namespace scree::sandbox {
namespace {

using imaging::kBloomReach;
using imaging::Plane;

constexpr int kBlock = 16;  ///< pixels a side
static_assert(kBloomReach % kBlock == 0);
/// In pixels. It includes what glows from off screen, and lets the view move a little.
constexpr int kMargin = 64;
/// Bounds the scratch memory when a pixel stands for many cells.
constexpr int kMostCellsAtOnce = 1 << 21;
constexpr int kEndlessSky = 128;

template <class T>
Rect allOf(const Plane<T>& plane) {
    return {0, 0, plane.width, plane.height};
}

template <class T>
Plane<T> crop(const Plane<T>& plane, Rect rect) {
    Plane<T> part(rect.width, rect.height);
    for (int y = 0; y < rect.height; ++y) {
        std::copy_n(&plane.at(rect.x, rect.y + y), rect.width, &part.at(0, y));
    }
    return part;
}

/// Calls `visit(x, y)` for each block that a rectangle of pixels touches.
template <class Visit>
void forBlocks(Rect pixels, const Visit& visit) {
    for (int y = pixels.y / kBlock; y * kBlock < pixels.y + pixels.height; ++y) {
        for (int x = pixels.x / kBlock; x * kBlock < pixels.x + pixels.width; ++x) visit(x, y);
    }
}

Rect pixelsOfBlock(int x, int y) {
    return {x * kBlock, y * kBlock, kBlock, kBlock};
}

/// A trace of the material's lightness, so that things can be told apart where a field is even.
Color shaded(Color color, const MaterialDef& material) {
    constexpr int kTrace = 36;  // of 255
    const auto grey =
        static_cast<std::uint8_t>((material.color.r + 2 * material.color.g + material.color.b) / 4);
    return imaging::mix(color, {grey, grey, grey}, kTrace);
}

/// Leaves the pixels of empty cells as they are.
Status drawField(const World& world, Rect cells, const imaging::View& view, std::span<Color> out) {
    const std::vector<MaterialDef>& defs = world.materials().materials;
    std::vector<MaterialId> materials(out.size());
    std::vector<float> values(out.size());
    if (Status read = world.readMaterials(cells, materials); !read) return read;
    if (Status read = (world.*view.field)(cells, values); !read) return read;
    for (std::size_t i = 0; i < out.size(); ++i) {
        if (materials[i] == kEmpty) continue;
        const bool asLast = i > 0 && materials[i] == materials[i - 1] && values[i] == values[i - 1];
        out[i] =
            asLast ? out[i - 1] : shaded(view.colors.colorOf(values[i]), defs[materials[i] - 1]);
    }
    return {};
}

/// Adds a rectangle, joined with any that it is cheaper to bloom together with.
void addCluster(std::vector<Rect>& clusters, Rect rect) {
    const auto cost = [](Rect part) { return areaOf(grow(part, kBloomReach)); };
    for (std::size_t i = 0; i < clusters.size();) {
        if (cost(unite(rect, clusters[i])) > cost(rect) + cost(clusters[i])) {
            ++i;
            continue;
        }
        rect = unite(rect, clusters[i]);
        clusters.erase(clusters.begin() + static_cast<std::ptrdiff_t>(i));
        i = 0;
    }
    clusters.push_back(rect);
}

}  // namespace

const imaging::View& viewOf(Lens lens) {
    constexpr std::array<std::string_view, 6> kNames{"normal", "heat", "pressure",
                                                     "normal", "mesh", "stress"};
    return *std::ranges::find(imaging::views(), kNames.at(static_cast<std::size_t>(lens)),
                              &imaging::View::name);
}

/// Returns whether the whole canvas must be redrawn.
bool Canvas::reframe(const World& world, Rect view, double zoom, const imaging::View& look) {
    int step = 1;
    while (2 * step * zoom <= 1) step *= 2;
    const auto padded = [&](int margin) {
        const Rect rect = grow(view, margin * step);
        return alignOut(intersect(rect, world.def().bounds.value_or(rect)), kBlock * step);
    };
    const Rect needed = padded(kBloomReach);
    const Rect roomy = padded(2 * kMargin);
    if (step == step_ && &look == look_ && intersect(needed, region_) == needed &&
        areaOf(region_) <= 2 * areaOf(roomy)) {
        return false;
    }
    region_ = roomy;
    step_ = step;
    look_ = &look;
    base_ = {roomy.width / step, roomy.height / step};
    shown_ = base_;
    glow_ = {base_.width, base_.height};
    lit_ = {base_.width / kBlock, base_.height / kBlock};
    stale_ = lit_;
    return true;
}

Result<std::vector<Rect>> Canvas::update(World& world, Rect view, double zoom, Lens lens) {
    const bool afresh = reframe(world, view, zoom, viewOf(lens));
    Result<std::vector<Rect>> dirty = world.takeDirtyRects(region_);
    if (!dirty) return dirty;
    // A field can change where the world looks the same.
    if (afresh || look_->field) *dirty = {region_};

    for (const Rect rect : *dirty) {
        const Rect cells = alignOut(rect, step_);
        const Rect pixels{(cells.x - region_.x) / step_, (cells.y - region_.y) / step_,
                          cells.width / step_, cells.height / step_};
        if (const Status drawn = drawBase(world, pixels); !drawn) return drawn.error();
        markStale(pixels);
    }
    std::vector<Rect> changed;
    for (const Rect cluster : staleClusters()) finish(cluster, changed);
    std::ranges::fill(stale_.pixels, 0);
    if (afresh) changed = {allOf(shown_)};
    return changed;
}

Status Canvas::drawBase(const World& world, Rect pixels) {
    const int rows = std::max(1, kMostCellsAtOnce / (pixels.width * step_ * step_));
    for (int y = pixels.y; y < pixels.y + pixels.height; y += rows) {
        const Rect band = intersect(pixels, {pixels.x, y, pixels.width, rows});
        const Rect cells{region_.x + band.x * step_, region_.y + band.y * step_, band.width * step_,
                         band.height * step_};
        if (Status drawn = drawCells(world, cells); !drawn) return drawn;
        shrinkInto(band);
    }
    return {};
}

Status Canvas::drawCells(const World& world, Rect cells) {
    cells_ = {cells.width, cells.height, Color{.a = 0}};
    cellGlow_ = {cells.width, cells.height};
    Status drawn = look_->field ? drawField(world, cells, *look_, cells_.pixels)
                                : world.render(cells, cells_.pixels, {cellGlow_.pixels});
    if (!drawn) return drawn;

    const std::optional<Rect> bounds = world.def().bounds;
    for (int y = 0; y < cells.height; ++y) {
        const int depth = bounds ? (cells.y + y - bounds->y) * 255 / bounds->height : kEndlessSky;
        const Color sky = imaging::skyAt(std::clamp(depth, 0, 255));
        for (Color& pixel : std::span(&cells_.at(0, y), cells.width)) {
            if (pixel.a != 255) pixel = pixel.a == 0 ? sky : imaging::mix(sky, pixel, pixel.a);
        }
    }
    return {};
}

/// Averages each square of cells into its pixel.
void Canvas::shrinkInto(Rect pixels) {
    for (int y = 0; y < pixels.height; ++y) {
        Color* colors = &base_.at(pixels.x, pixels.y + y);
        std::uint8_t* glows = &glow_.at(pixels.x, pixels.y + y);
        if (step_ == 1) {
            std::copy_n(&cells_.at(0, y), pixels.width, colors);
            std::copy_n(&cellGlow_.at(0, y), pixels.width, glows);
            continue;
        }
        for (int x = 0; x < pixels.width; ++x) {
            std::array<int, 4> sum{};
            for (int row = y * step_; row < (y + 1) * step_; ++row) {
                for (int column = x * step_; column < (x + 1) * step_; ++column) {
                    const Color cell = cells_.at(column, row);
                    sum = {sum[0] + cell.r, sum[1] + cell.g, sum[2] + cell.b,
                           sum[3] + cellGlow_.at(column, row)};
                }
            }
            const auto mean = [&](int i) {
                return static_cast<std::uint8_t>(sum[i] / (step_ * step_));
            };
            colors[x] = {mean(0), mean(1), mean(2)};
            glows[x] = mean(3);
        }
    }
}

void Canvas::markStale(Rect pixels) {
    forBlocks(pixels, [&](int x, int y) {
        std::uint8_t glows = 0;
        for (int row = y * kBlock; row < (y + 1) * kBlock; ++row) {
            for (const std::uint8_t glow : std::span(&glow_.at(x * kBlock, row), kBlock)) {
                glows |= glow;
            }
        }
        const int reach = glows != 0 || lit_.at(x, y) != 0 ? kBloomReach : 0;
        lit_.at(x, y) = glows;
        forBlocks(intersect(grow(pixelsOfBlock(x, y), reach), allOf(base_)),
                  [&](int nearX, int nearY) { stale_.at(nearX, nearY) = 1; });
    });
}

bool Canvas::anyLit(Rect pixels) const {
    bool lit = false;
    forBlocks(pixels, [&](int x, int y) { lit = lit || lit_.at(x, y) != 0; });
    return lit;
}

std::vector<Rect> Canvas::staleClusters() const {
    std::vector<Rect> clusters;
    for (int y = 0; y < stale_.height; ++y) {
        for (int x = 0; x < stale_.width; ++x) {
            if (stale_.at(x, y) == 0) continue;
            const Rect first = pixelsOfBlock(x, y);
            while (x + 1 < stale_.width && stale_.at(x + 1, y) != 0) ++x;
            addCluster(clusters, unite(first, pixelsOfBlock(x, y)));
        }
    }
    return clusters;
}

/// Blooms a rectangle of whole blocks, and keeps those that then differ from what is shown.
void Canvas::finish(Rect pixels, std::vector<Rect>& changed) {
    Rect around = intersect(grow(pixels, kBloomReach), allOf(base_));
    const bool lit = anyLit(around);
    if (!lit) around = pixels;
    imaging::Image image = crop(base_, around);
    if (lit) imaging::addBloom(image, crop(glow_, around));

    forBlocks(pixels, [&](int x, int y) {
        const Rect block = pixelsOfBlock(x, y);
        bool differs = false;
        for (int row = block.y; row < block.y + kBlock; ++row) {
            const Color* fresh = &image.at(block.x - around.x, row - around.y);
            if (std::memcmp(fresh, &shown_.at(block.x, row), kBlock * sizeof(Color)) == 0) continue;
            std::copy_n(fresh, kBlock, &shown_.at(block.x, row));
            differs = true;
        }
        if (!differs) return;
        const bool extends = !changed.empty() && changed.back().y == block.y &&
                             changed.back().x + changed.back().width == block.x;
        if (extends) {
            changed.back().width += kBlock;
        } else {
            changed.push_back(block);
        }
    });
}

}  // namespace scree::sandbox
