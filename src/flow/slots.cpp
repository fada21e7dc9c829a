// The transfer from particles to the grid, with linear weights along each velocity's own axis.
#include "flow/slots.hpp"

#include <cstring>

#include "flow/tuning.hpp"

namespace scree::flow {
namespace {

/// From a falling cell's speed to a velocity.
constexpr int kFromCellSpeed = kVelocityUnit / 16;

/// In cells. It keeps a mean speed defined.
constexpr float kWeightOfNothing = 1e-3F;

void findExtent(TileMask open, Slot& slot) {
    const auto columns = static_cast<unsigned>((open | open >> 4 | open >> 8 | open >> 12) & 0xf);
    slot.left = static_cast<std::uint8_t>(std::countr_zero(columns));
    slot.width = static_cast<std::uint8_t>(std::bit_width(columns) - slot.left);
    slot.top = static_cast<std::uint8_t>(std::countr_zero(open) / kTileSide);
    slot.height = static_cast<std::uint8_t>((std::bit_width(open) - 1) / kTileSide + 1 - slot.top);
}

/// A cell that flow did not move in the last tick keeps the speed that it has gained by falling. If
/// it has none, it goes along with the others.
void readVelocities(const Node& node, int launch, Slot& slot) {
    const TileMask carried = node.before().carried & node.wet;
    for (int row = 0; row < kTileSide && carried != 0; ++row) {
        std::memcpy(&slot.cells[kTileSide * row],
                    &node.corner.patch->before->velocities[node.corner.y + row][node.corner.x],
                    kTileSide * sizeof(Velocity));
    }
    if (carried == kWholeTile) return;
    forEachLane(kWholeTile ^ carried, [&](int lane) { slot.cells[lane] = {}; });
    if (carried == node.wet) return;
    Point sum;
    for (const Velocity each : slot.cells) sum = sum + Point{each.x, each.y};
    const int count = std::max(countBits(carried), 1);
    forEachLane(node.wet ^ carried, [&](int lane) {
        const int speed = node.spotOf(lane).stored().speed();
        const int gained = std::max(speed - (carried == 0 ? launch : 0), 0);
        const Point velocity =
            speed > 0 ? Point{0, gained * kFromCellSpeed} : Point{sum.x / count, sum.y / count};
        slot.cells[lane] = {static_cast<std::int16_t>(velocity.x),
                            static_cast<std::int16_t>(velocity.y)};
    });
}

void drag(const Node& node, Slot& slot) {
    const auto towards = [](std::int16_t from, std::int16_t to) {
        return static_cast<std::int16_t>(
            from + static_cast<int>(kSwimmerDrag * static_cast<float>(to - from)));
    };
    forEachLane(node.wet, [&](int lane) {
        Velocity& own = slot.cells[lane];
        own = {towards(own.x, node.drag.x), towards(own.y, node.drag.y)};
    });
}

/// The sum of a value over a tile's cells, and that of the value times the cell's column or row.
struct Moments {
    int sum = 0;
    int first = 0;
};

/// Shares a sum between the two sides of a node along an axis.
void share(Moments moments, int start, int length, float* sides) {
    const auto sum = static_cast<float>(moments.sum);
    sides[1] = (static_cast<float>(moments.first) + (0.5F - static_cast<float>(start)) * sum) /
               static_cast<float>(length);
    sides[0] = sum - sides[1];
}

/// `odd` are the cells of lines 1 and 3, and `far` those of lines 2 and 3.
Moments countAlong(TileMask cells, TileMask odd, TileMask far) {
    if (cells == kWholeTile) return {kTileCells, kTileSide * (1 + 2 + 3)};
    return {countBits(cells), countBits(cells & odd) + 2 * countBits(cells & far)};
}

void sumTowardsSides(const Node& node, Slot& slot) {
    std::array<int, kTileSide> columns{};
    std::array<int, kTileSide> rows{};
    for (int lane = 0; lane < kTileCells; ++lane) {
        columns[laneOffset(lane).x] += slot.cells[lane].x;
        rows[laneOffset(lane).y] += slot.cells[lane].y;
    }
    const auto momentsOf = [](const std::array<int, kTileSide>& lines) {
        return Moments{lines[0] + lines[1] + lines[2] + lines[3],
                       lines[1] + 2 * lines[2] + 3 * lines[3]};
    };
    share(countAlong(node.wet, 0xaaaa, 0xcccc), slot.left, slot.width, &slot.weight[kLeft]);
    share(countAlong(node.wet, 0xf0f0, 0xff00), slot.top, slot.height, &slot.weight[kUp]);
    share(momentsOf(columns), slot.left, slot.width, &slot.momentum[kLeft]);
    share(momentsOf(rows), slot.top, slot.height, &slot.momentum[kUp]);
    for (float& momentum : slot.momentum) momentum /= kVelocityUnit;
    // A buried sliver may have no cell.
    if (node.wet == 0) slot.weight.fill(kWeightOfNothing);
}

bool isAllOneMaterial(const Node& node, Cell sample) {
    constexpr std::uint32_t kEachByte = 0x01010101;
    std::uint32_t differences = 0;
    for (int y = node.corner.y; y < node.corner.y + kTileSide; ++y) {
        const CellRow& row = node.corner.patch->view.cells->rows[y];
        std::uint32_t low = 0;
        std::uint32_t high = 0;
        std::memcpy(&low, &row.idLow[node.corner.x], sizeof low);
        std::memcpy(&high, &row.idHigh[node.corner.x], sizeof high);
        differences |= (low ^ sample.idLow * kEachByte) |
                       ((high ^ sample.idHigh * kEachByte) & kIdHighMask * kEachByte);
    }
    return differences == 0;
}

void averageMaterials(const Node& node, const MaterialTable& materials, Slot& slot) {
    const int first = std::countr_zero(node.wet);
    const Bits sampled =
        isAllOneMaterial(node, node.spotOf(first).stored()) ? bit(first) : node.wet;
    forEachLane(sampled, [&](int lane) {
        const Material& material = materials[node.spotOf(lane).stored().id()];
        slot.density += static_cast<float>(material.mechanics.mass);
        slot.viscosity += material.viscosity;
    });
    const auto count = static_cast<float>(countBits(sampled));
    slot.density /= count;
    slot.viscosity /= count;
}

}  // namespace

Slots gatherSlots(Nodes& nodes, const MaterialTable& materials, int launch, Workers& workers) {
    struct Found {
        int node;
        float fill;
    };
    recycled::Vector<Found> bulk;
    recycled::Vector<Found> thin;
    bulk.reserve(nodes.end());
    nodes.patches.forEachTile([&](Spot corner) {
        nodes.forEachInTile(corner, [&](int index) {
            if (nodes[index].life == 0) return;
            const float fill = nodes.fillOf(index);
            (fill >= 0.5F ? bulk : thin).push_back({index, fill});
        });
    });
    Slots slots{.bulkCount = static_cast<int>(bulk.size())};
    bulk.insert(bulk.end(), thin.begin(), thin.end());
    slots.all.resize(bulk.size() + 1);
    slots.forEach(workers, [&](int index) {
        Slot& slot = slots[index];
        slot.node = bulk[index - 1].node;
        slot.fill = bulk[index - 1].fill;
        if (slots.isBulk(index)) slot.kind = Slot::Kind::Bulk;
        Node& node = nodes[slot.node];
        node.slot = index;
        slot.moving = node.wet;
        if (node.isCut()) findExtent(node.open, slot);
        readVelocities(node, launch, slot);
        if (node.drag != Velocity{}) drag(node, slot);
        sumTowardsSides(node, slot);
        averageMaterials(node.wet != 0 ? node : nodes[node.donor], materials, slot);
    });
    return slots;
}

}  // namespace scree::flow
