#include "casts/normal.hpp"

#include <array>

#include "base/vec2.hpp"

namespace scree {
namespace {

/// How many cell sides count towards the normal, each way along the outline.
constexpr int kReach = 5;
/// Where two straight runs of this many sides meet there is a true corner, which stays sharp. On a
/// slope, every other run is a single side.
constexpr int kCornerRun = 3;
constexpr int kMiddle = kReach + kCornerRun - 1;

using Outline = std::array<Point, 2 * kMiddle + 1>;

/// Fills the half of the outline that lies `way` (1 or -1) from its middle.
void follow(Point cell, Point face, int way, CastObstacles& obstacles, Outline& outline) {
    for (int step = 1; step <= kMiddle; ++step) {
        const Point ahead{-face.y * way, face.x * way};
        if (obstacles.stops(cell + ahead + face)) {
            cell = cell + ahead + face;
            face = {-ahead.x, -ahead.y};
        } else if (obstacles.stops(cell + ahead)) {
            cell = cell + ahead;
        } else {
            face = ahead;
        }
        outline[kMiddle + step * way] = face;
    }
}

bool cornerBefore(const Outline& outline, int index, int way) {
    for (int step = 1; step < kCornerRun; ++step) {
        if (outline[index + step * way] != outline[index]) return false;
        if (outline[index - way - step * way] != outline[index - way]) return false;
    }
    return outline[index] != outline[index - way];
}

}  // namespace

Vec2 smoothNormal(Point cell, Point face, CastObstacles& obstacles) {
    SCREE_ASSERT(std::abs(face.x) + std::abs(face.y) == 1);
    Outline outline;
    outline[kMiddle] = face;
    for (const int way : {-1, 1}) follow(cell, face, way, obstacles, outline);
    Vec2 sum = cornerOf(face) * (kReach + 1);
    for (const int way : {-1, 1}) {
        for (int step = 1; step <= kReach; ++step) {
            if (cornerBefore(outline, kMiddle + step * way, way)) break;
            sum += cornerOf(outline[kMiddle + step * way]) * (kReach + 1 - step);
        }
    }
    return unit(sum);
}

}  // namespace scree
