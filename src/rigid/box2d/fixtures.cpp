#include "rigid/box2d/fixtures.hpp"

#include <algorithm>

#include "rigid/tuning.hpp"

namespace scree {
namespace {

/// Half of the gap that Box2D keeps between shapes, in cells. Without taking it off them, a body
/// would jam in a shaft of its own width.
constexpr double kSkin = (b2_polygonRadius - b2_linearSlop / 2) / kMetresPerCell;

/// Maps a body's mesh into Box2D, shrunk so that its extent with Box2D's skin is its true one.
class Shaper {
public:
    explicit Shaper(const RigidBody& body) {
        Point far;
        for (const Polygon& piece : body.pieces) {
            for (const Point point : std::span(piece.points.data(), piece.count))
                far = {std::max(far.x, point.x), std::max(far.y, point.y)};
        }
        const auto scale = [](int extent) {
            return 1.0 / kMeshUnit - 2 * kSkin / std::max(extent, 1);
        };
        scale_ = {scale(far.x), scale(far.y)};
        offset_ = Vec2{kSkin, kSkin} - body.massData.centre;
    }

    /// The mesher has made sure of all that b2PolygonShape::Set() would spend its time on.
    b2PolygonShape operator()(const Polygon& piece) const {
        b2PolygonShape shape;
        shape.m_count = piece.count;
        Vec2 sum;
        for (int index = 0; index < piece.count; ++index) {
            const Vec2 point = place(piece.points[index]);
            const Vec2 side = unit(place(piece.points[(index + 1) % piece.count]) - point);
            shape.m_vertices[index] = toMetres(point);
            shape.m_normals[index] = {static_cast<float>(side.y), static_cast<float>(-side.x)};
            sum += point;
        }
        shape.m_centroid = toMetres(sum * (1.0 / piece.count));
        return shape;
    }

private:
    Vec2 place(Point point) const { return Vec2{point.x * scale_.x, point.y * scale_.y} + offset_; }

    Vec2 scale_;
    Vec2 offset_;
};

}  // namespace

void addEdges(b2Body& terrain, std::span<const TerrainEdge> edges, Vec2 origin) {
    for (const TerrainEdge& edge : edges) {
        const Vec2 inset = tangent(unit(edge.points[2] - edge.points[1])) * kSkin;
        const auto at = [&](int index) { return toMetres(edge.points[index] - origin + inset); };
        b2EdgeShape shape;
        shape.SetOneSided(at(0), at(1), at(2), at(3));
        b2FixtureDef def;
        def.shape = &shape;
        def.friction = static_cast<float>(edge.friction);
        def.restitutionThreshold = toMetres(kSlowestBounce);
        def.userData = {edge.key, static_cast<float>(edge.surfaceSpeed)};
        terrain.CreateFixture(&def);
    }
}

void addProp(b2Body& fixed, const Prop& prop, Vec2 origin) {
    b2PolygonShape shape;
    shape.SetAsBox(toMetres(prop.box.width / 2.0 - kSkin), toMetres(prop.box.height / 2.0 - kSkin),
                   toMetres(middleOf(prop.box) - origin), 0);
    b2FixtureDef def;
    def.shape = &shape;
    def.friction = static_cast<float>(kPropFriction);
    def.restitutionThreshold = toMetres(kSlowestBounce);
    def.userData.key = ~static_cast<std::uint64_t>(prop.character);
    fixed.CreateFixture(&def);
    fixed.GetUserData().prop = &prop;
}

void addPieces(b2Body& solved, const RigidBody& body) {
    b2FixtureDef fixture;
    fixture.friction = static_cast<float>(body.massData.friction);
    fixture.restitution = static_cast<float>(body.massData.bounce);
    fixture.restitutionThreshold = toMetres(kSlowestBounce);
    if (body.roundRadius > 0) {
        b2CircleShape circle;
        circle.m_radius = toMetres(body.roundRadius) + b2_linearSlop / 2;
        circle.m_p = toMetres(Vec2{body.roundRadius, body.roundRadius} - body.massData.centre);
        fixture.shape = &circle;
        solved.CreateFixture(&fixture);
        return;
    }
    const Shaper shaper(body);
    for (const Polygon& piece : body.pieces) {
        const b2PolygonShape shape = shaper(piece);
        fixture.shape = &shape;
        solved.CreateFixture(&fixture);
        ++fixture.userData.key;
    }
}

void addBearing(b2Body& body, b2Body& terrain, const Bearing& bearing, int number) {
    const b2Vec2 point = body.GetPosition() + toMetres(bearing.arm);
    const b2Vec2 reach =
        (kBearingRadius - b2_linearSlop / 4) *
        b2Vec2(static_cast<float>(bearing.normal.x), static_cast<float>(bearing.normal.y));
    b2CircleShape circle;
    circle.m_radius = kBearingRadius;
    b2FixtureDef def;
    def.shape = &circle;
    def.friction = kPowderFriction;
    def.filter.maskBits = 0;
    def.filter.groupIndex = static_cast<int16>(number % INT16_MAX + 1);
    def.userData.key = kBearingKey | bearing.key;
    circle.m_p = point + reach;
    terrain.CreateFixture(&def);
    circle.m_p = body.GetLocalPoint(point - reach);
    body.CreateFixture(&def);
}

}  // namespace scree
