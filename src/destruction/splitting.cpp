#include "destruction/splitting.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "bodies/body_events.hpp"
#include "bodies/forces/foundering.hpp"
#include "destruction/tuning.hpp"

namespace scree {
namespace {

constexpr std::uint8_t kUnbroken = 255;
/// In pixels, and a power of 4.
constexpr int kLongestStride = 64;

/// Labels each brittle pixel with its shard: a Voronoi diagram of seeds that crowd round the
/// impact.
Mask crack(const Pixels& pixels, std::span<const Point> brittle, Vec2 struck, int shards,
           Rolls rolls) {
    SCREE_ASSERT(!brittle.empty() && shards > 0 && shards < kUnbroken);
    const auto any = [&] {
        return centreOf(brittle[rolls.below(static_cast<std::uint32_t>(brittle.size()))]);
    };
    std::vector<Vec2> seeds;
    for (int shard = 0; shard < shards; ++shard) {
        const Vec2 first = any();
        const Vec2 second = any();
        seeds.push_back(length(first - struck) < length(second - struck) ? first : second);
    }
    Mask labels = maskOf(pixels);
    std::ranges::replace(labels.cells, 1, kUnbroken);
    const auto nearestTo = [&](Point pixel) {
        const auto distance = [&](Vec2 seed) {
            return dot(seed - centreOf(pixel), seed - centreOf(pixel));
        };
        return static_cast<std::uint8_t>(std::ranges::min_element(seeds, {}, distance) -
                                         seeds.begin() + 1);
    };
    // A shard is convex, so it holds all that lies between two of its pixels.
    Rect known;
    std::uint8_t label = 0;
    for (const Point pixel : brittle) {
        if (!contains(known, pixel)) {
            label = nearestTo(pixel);
            known = {pixel.x, pixel.y, kLongestStride, 1};
            while (known.width > 1 && nearestTo(pixel + Point{known.width - 1, 0}) != label)
                known.width /= 4;
        }
        labels.cells[pixels.index(pixel)] = label;
    }
    return labels;
}

int largestOf(const Components& parts) {
    return static_cast<int>(std::ranges::max_element(parts.sizes) - parts.sizes.begin());
}

/// A small body, such as a limb, crumbles only once it has lost half of its pixels.
int fewestCellsOf(int size) {
    return std::min((size + 1) / 2, kSmallestPiece);
}

}  // namespace

void Splitter::create(BodyId id, Pixels pixels, const BodyDef& def) {
    Body& body = space_.bodies.add(id);
    body.name = def.name;
    body.kinematic = def.kinematic;
    body.settings = def.settings;
    body.pixels = std::move(pixels);
    body.massData = weigh(body.pixels, space_.materials());
    body.origin = body.massData.centre;
    body.motion = {cornerOf(body.pixels.drawnAt) + body.origin, def.angle, def.velocity, def.spin};
    body.stamp.reset(body.frame(), {}, {});
    Components parts = findComponents(maskOf(body.pixels));
    body.fewestCells = fewestCellsOf(parts.sizes[largestOf(parts)]);
    divide(body, std::move(parts), body.fewestCells, {});
}

void Splitter::split(Body& body) {
    Components parts = findComponents(maskOf(body.pixels));
    const int largest = largestOf(parts);
    const bool inPlace = !parts.sizes.empty() && parts.sizes[largest] >= body.fewestCells &&
                         parts.boxes[largest] == body.pixels.box();
    if (!inPlace) {
        stamper_.lift(body);
    } else if (parts.sizes.size() > 1) {
        stamper_.readHeat(body);
    }
    divide(body, std::move(parts), body.fewestCells, {}, inPlace);
}

void Splitter::splitDamaged() {
    recycled::Vector<std::pair<std::uint64_t, BodyId>> due;
    for (const auto& [id, tick] : space_.bodies.damaged) {
        if (tick <= space_.tick) due.emplace_back(tick, id);
    }
    std::ranges::sort(due);
    std::int64_t work = 0;
    for (const auto& [tick, id] : due) {
        if (work >= kMostRemeshed) break;
        Body& body = *space_.bodies.find(id);
        work += area(body.pixels.box());
        split(body);
    }
}

void Splitter::shatterIfStruck(Body& body) {
    // Small pieces are tougher, or one fall would grind a body to dust.
    const double frailty = std::sqrt(std::sqrt(std::min(body.pixels.count / kFrailCells, 1.0)));
    const double speed = body.impact.speed * frailty;
    if (!body.movable() || speed <= body.shattersAbove) return;

    recycled::Vector<Point> brittle;
    brittle.reserve(body.pixels.count);
    body.pixels.forEach([&](Point pixel, MaterialId material) {
        if (speed > space_.materials()[material].mechanics.shattersAbove) brittle.push_back(pixel);
    });
    if (brittle.empty()) return;
    const Vec2 struck = body.frame().toLocal(body.impact.point);
    const double wanted =
        static_cast<double>(brittle.size()) / kCellsPerShard * speed / body.shattersAbove;
    const auto shards = static_cast<int>(std::clamp<double>(wanted, kFewestShards, kMostShards));
    const Rolls rolls = space_.dice(Purpose::Shatter).at(cellUnder(body.motion.position));
    stamper_.lift(body);
    divide(body, findComponents(crack(body.pixels, brittle, struck, shards, rolls)), kSmallestPiece,
           {body.impact.point, speed * kShardScatter});
}

void Splitter::divide(Body& body, Components parts, int smallestKept, Burst burst, bool inPlace) {
    Bodies& bodies = space_.bodies;
    bodies.damaged.erase(body.id);
    bodies.wakeNeighbours(body);
    const bool foundering = body.foundering;
    const bool cutInLiquid = isCutInLiquid(body, space_.cells);
    Whole whole{inPlace ? Pixels(body.pixels) : std::exchange(body.pixels, {}),
                std::move(parts),
                body.frame(),
                body.stamp.frame(),
                body.motion,
                body.massData.centre,
                body.origin,
                burst};
    const recycled::Vector<int>& sizes = whole.parts.sizes;
    std::vector<Piece> pieces;
    pieces.reserve(sizes.size());
    for (const Rect box : whole.parts.boxes) pieces.push_back({box});

    const int largest = largestOf(whole.parts);
    if (inPlace) trim(whole, largest, body);
    for (int part = 0; part < std::ssize(pieces); ++part) {
        if (sizes[part] < (part == largest ? smallestKept : kSmallestPiece)) continue;
        pieces[part].body = part == largest ? &body : &addPieceOf(body, sizes[part]);
        if (inPlace && part == largest) {
            shapePiece(whole, pieces[part]);
            stamper_.mend(body);
        } else {
            cutOut(whole, part, pieces[part]);
        }
        pieces[part].body->foundering =
            foundering || (cutInLiquid && sizes[part] < kSoundShare * whole.pixels.count);
    }
    for (const JointId id : std::vector(body.joints)) handOver(id, body.id, whole, pieces);
    report(body.id, whole, pieces);
    crumble(whole, pieces);
    if (pieces.empty() || pieces[largest].body == nullptr) bodies.remove(body);
}

Body& Splitter::addPieceOf(const Body& body, int size) {
    Body& piece = space_.bodies.add(space_.bodies.newBodyId());
    piece.frozen = body.frozen;
    piece.resumption = body.resumption;
    piece.settings = body.settings;
    piece.settings.fixedRotation = false;
    piece.fewestCells = fewestCellsOf(size);
    return piece;
}

void Splitter::trim(const Whole& whole, int kept, Body& body) {
    for (int part = 0; part < std::ssize(whole.parts.boxes); ++part) {
        if (part == kept) continue;
        whole.pixels.forEachIn(whole.parts.boxes[part], [&](Point pixel, MaterialId /*material*/) {
            if (whole.parts.ofCell[whole.pixels.index(pixel)] == part) stamper_.erase(body, pixel);
        });
    }
}

void Splitter::cutOut(const Whole& whole, int part, const Piece& piece) {
    const Pixels& old = whole.pixels;
    const Point corner{piece.box.x, piece.box.y};
    const Point drawnAt = old.drawnAt + corner;
    Body& body = *piece.body;
    body.pixels = blankPixels({drawnAt.x, drawnAt.y, piece.box.width, piece.box.height});
    for (int y = 0; y < piece.box.height; ++y) {
        const int* parts = &whole.parts.ofCell[old.index(corner + Point{0, y})];
        for (int x = 0, run = 0; x < piece.box.width; x += run) {
            run = runLength(parts + x, piece.box.width - x);
            if (parts[x] == part) body.pixels.copyRun(old, corner + Point{x, y}, {x, y}, run);
        }
    }
    shapePiece(whole, piece);
    body.stamp.reset({}, {}, {});
    stamper_.stamp(body, whole.stamped.from(cornerOf(corner)));
}

void Splitter::shapePiece(const Whole& whole, const Piece& piece) {
    const Point corner{piece.box.x, piece.box.y};
    Body& body = *piece.body;
    body.shape = maskOf(body.pixels);
    body.mesh();
    body.flowForce.reset();
    body.massData = weigh(body.pixels, space_.materials());
    body.shattersAbove = findShatteringSpeed(body.pixels, space_.materials());
    // A kinematic body goes on turning about the same point.
    if (body.kinematic) body.massData.centre = whole.centre - cornerOf(corner);
    body.origin = whole.origin - cornerOf(corner);
    body.motion = whole.motion;
    body.motion.position = whole.frame.toWorld(cornerOf(corner) + body.massData.centre);
    if (!body.kinematic)
        body.motion.velocity = atMost(whole.velocityAt(body.motion.position), kMaxBodySpeed);
    body.impact = {};
    space_.bodies.wake(body);
}

void Splitter::report(BodyId id, const Whole& whole, const std::vector<Piece>& pieces) {
    Event crumbs{.kind = EventKind::Split, .body = id};
    for (std::size_t part = 0; part < pieces.size(); ++part) {
        const auto& [box, body] = pieces[part];
        const auto size = static_cast<double>(whole.parts.sizes[part]);
        if (body == nullptr) {
            crumbs.at = whole.stamped.toWorld(middleOf(box));
            crumbs.size += size;
            crumbs.material = whole.pixels.anyMaterial();
        } else if (body->id != id) {
            space_.events.add({.kind = EventKind::Split,
                               .at = body->motion.position,
                               .size = size,
                               .material = body->pixels.anyMaterial(),
                               .body = id,
                               .otherBody = body->id});
        }
    }
    if (crumbs.size > 0) space_.events.add(crumbs);
}

void Splitter::crumble(Whole& whole, const std::vector<Piece>& pieces) {
    Pixels& pixels = whole.pixels;
    Rect crumbs;
    for (const Piece& piece : pieces) {
        if (piece.body == nullptr) crumbs = unite(crumbs, piece.box);
    }
    pixels.forEachIn(crumbs, [&](Point pixel, MaterialId /*material*/) {
        if (pieces[whole.parts.ofCell[pixels.index(pixel)]].body != nullptr) return;
        const Vec2 point = whole.stamped.toWorld(centreOf(pixel));
        space_.particles.launch(pixels.take(pixel, space_.materials()), point,
                                whole.velocityAt(point));
    });
}

/// Gives a joint to the piece that lies nearest to its anchor.
void Splitter::handOver(JointId id, BodyId from, const Whole& whole,
                        const std::vector<Piece>& pieces) {
    Joint joint = *space_.bodies.findJoint(id);
    space_.bodies.removeJoint(id);
    JointEnd& end = joint.ends[joint.sideOf(from)];
    const Piece* nearest = nullptr;
    double least = end.clearance + kJointGrip;
    const Rect near = whole.pixels.around(end.anchor, least);
    whole.pixels.forEachIn(near, [&](Point pixel, MaterialId /*material*/) {
        const Piece& piece = pieces[whole.parts.ofCell[whole.pixels.index(pixel)]];
        const double distance = distanceToPixel(end.anchor, pixel);
        if (piece.body != nullptr && distance < least)
            std::tie(nearest, least) = std::pair(&piece, distance);
    });
    if (nearest == nullptr)
        return reportBreak(joint, whole.frame.toWorld(end.anchor), space_.bodies, space_.events);
    end.body = nearest->body->id;
    end.anchor = end.anchor - cornerOf({nearest->box.x, nearest->box.y});
    space_.bodies.addJoint(joint);
}

}  // namespace scree
