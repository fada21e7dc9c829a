// Arguments are in braces or in statements of their own, so that every compiler chooses them in one
// order.
#include "fuzz/player.hpp"

#include "fuzz/support.hpp"
#include "rigid/joint_kinds.hpp"
#include "world/simulation.hpp"

namespace scree::fuzz {
namespace {

// How many of fewMaterials(), from the first.
constexpr int kSolids = 4;
constexpr int kAny = 10;

Player::Outcome keeping(const auto& result) {
    return {taken(result)};
}

Player::Outcome changing(const auto& result) {
    return {taken(result), std::nullopt};
}

}  // namespace

Point Player::cell() {
    return {choose_.whole(bounds_.x - 4, bounds_.x + bounds_.width),
            choose_.whole(bounds_.y - 4, bounds_.y + bounds_.height)};
}

Vec2 Player::point() {
    return {choose_.number(bounds_.x, bounds_.x + bounds_.width),
            choose_.number(bounds_.y, bounds_.y + bounds_.height)};
}

Vec2 Player::vector(double most) {
    return {choose_.number(-most, most), choose_.number(-most, most)};
}

Rect Player::rect() {
    const Point corner = cell();
    return {corner.x, corner.y, choose_.whole(1, 48), choose_.whole(1, 32)};
}

Shape Player::shape(int materials) {
    const int kind = choose_.byte();
    const Rect box = rect();
    if (kind % 4 == 0) return box;
    if (kind % 4 == 1) return Disc{box.x, box.y, box.height / 2};
    if (kind % 4 == 2) return Line{{box.x, box.y}, cell(), box.height / 8};
    Stencil stencil{box};
    if (std::max(box.width, box.height) > 48 || std::min(box.width, box.height) < 0) return stencil;
    Rolls rolls(kind);
    for (int index = 0; index < area(box); ++index) {
        const auto id = static_cast<MaterialId>(1 + rolls.below(materials));
        stencil.materials.push_back(rolls.below(8) < kind / 32U ? Stencil::kKeep : id);
        if ((kind & 4) != 0) stencil.art.push_back({1, 2, static_cast<std::uint8_t>(index)});
    }
    return stencil;
}

MaterialId Player::material(int count) {
    const int choice = choose_.byte();
    return static_cast<MaterialId>(choice < 250 ? choice % (count + 1) : choice * 257);
}

std::vector<MaterialId> Player::materials() {
    if (!choose_.oneIn(4)) return {};
    return {material(kAny)};
}

std::optional<double> Player::temperature() {
    if (!choose_.oneIn(4)) return {};
    return choose_.number(-273, 2000);
}

std::uint64_t Player::tick() {
    const int choice = choose_.byte();
    if (choice == 255) return UINT64_MAX;
    return choice < 208 ? 0 : world_.tick() + choice % 8;
}

template <class State>
auto Player::idAmong(const std::vector<State>& states) {
    const int choice = choose_.byte();
    if (states.empty() || choice >= 240) return static_cast<decltype(State::id)>(choice % 16);
    return states[choice % states.size()].id;
}

Player::Outcome Player::play() {
    const int kind = choose_.below(16);
    if (kind < 3) return step(1 + 4 * kind);
    if (kind < 7) return editCells();
    if (kind < 11) return editBodies();
    if (kind < 13) return kind == 11 ? editJoints() : editCharacters();
    if (kind == 13) return choose_.oneIn(4) ? retune() : choose_.oneIn(3) ? editJoints() : adjust();
    return kind == 14 ? editCharacters() : ask();
}

Player::Outcome Player::step(int ticks) {
    const bool adds = !world_.flows().empty() || !Simulation::of(world_).schedule.all().empty();
    for (; ticks > 0; --ticks) world_.step();
    return adds ? changing(Status{}) : Outcome{};
}

Player::Outcome Player::editCells() {
    switch (choose_.below(12)) {
        case 0: {
            const auto dug = world_.dig({shape(kAny), choose_.number(0, 2), materials()});
            return dug ? Outcome{true, *dug} : keeping(dug);
        }
        case 1: {
            const Shape warmed = shape(kAny);
            return keeping(world_.addHeat(warmed, choose_.number(-500, 2000)));
        }
        case 2:
            return changing(
                world_.addParticle({material(kAny), point(), vector(600), temperature()}));
        case 3: {
            FlowDef def{rect(), material(kAny), choose_.number(0, 900), {}, tick()};
            if (choose_.oneIn(2)) def.total = choose_.byte();
            return keeping(choose_.oneIn(2) ? world_.addDrain(def) : world_.addSource(def));
        }
        case 4:
            return keeping(world_.removeFlow(idAmong(world_.flows())));
        case 5:
            return keeping(world_.explode({point(), choose_.number(0, 24), choose_.number(0, 2),
                                           choose_.number(0, 2000), kEmpty, 1, tick()}));
        case 6:
            return changing(world_.explode({point(), choose_.number(0, 24), choose_.number(0, 2),
                                            800, material(kAny), choose_.number(0, 1)}));
        default:
            return changing(
                world_.place({shape(kAny), material(kAny), temperature(), tick(), materials()}));
    }
}

Player::Outcome Player::editBodies() {
    const int kind = choose_.below(12);
    if (kind < 5) {
        return changing(world_.addBody({shape(kSolids),
                                        material(kSolids),
                                        {},
                                        "",
                                        choose_.number(0, 7),
                                        vector(400),
                                        choose_.number(-9, 9),
                                        kind == 0,
                                        tick()}));
    }
    if (kind == 5) return keeping(world_.turnIntoBody(shape(kAny)));
    const BodyId id = idAmong(world_.bodies());
    if (kind == 6) return changing(world_.turnIntoTerrain(id));
    if (kind == 7) return changing(world_.removeBody(id));
    if (kind == 8) return keeping(world_.applyTorque(id, choose_.number(-1e7, 1e7)));
    const Vec2 push = vector(kind == 9 ? 600 : 1e5);
    if (kind == 9) return keeping(world_.setVelocity(id, push, choose_.number(-30, 30)));
    const auto at = choose_.oneIn(2) ? std::optional(point()) : std::nullopt;
    return keeping(kind == 10 ? world_.applyImpulse(id, push, at)
                              : world_.applyForce(id, push, at));
}

Player::Outcome Player::editJoints() {
    const int kind = choose_.below(8);
    const Motor motor{choose_.number(-9, 9), choose_.number(0, 1e7)};
    if (kind == 6) return keeping(world_.removeJoint(idAmong(world_.joints())));
    if (kind == 7) return keeping(world_.setMotor(idAmong(world_.joints()), motor));
    JointDef def{static_cast<JointKind>(choose_.below(kJointKinds.size())),
                 idAmong(world_.bodies())};
    const JointTraits& traits = traitsOf(def.kind);
    if (kind >= 3) def.second = idAmong(world_.bodies());
    def.at = point();
    def.tick = tick();
    def.tied = kind == 0;
    const int options = choose_.byte();
    if (options % 3 == 0) def.breaksAbove = choose_.number(0, 1e6);
    if (traits.hasMotor && (options & 2) != 0) def.motor = motor;
    if (traits.hasLimits && (options & 4) != 0)
        def.limits = {-0.1 * (options % 7), 0.1 * (options % 29)};
    if (traits.hasSpring && (options & 8) != 0)
        def.spring = {options % 31 * 1.0, options % 5 * 0.5};
    if (traits.hasAxis) def.axis = vector(1);
    if (traits.hasLength && (options & 16) != 0) {
        def.from = point();
        def.length = choose_.number(0, 60);
    }
    return keeping(world_.addJoint(def));
}

Player::Outcome Player::editCharacters() {
    const int kind = choose_.below(8);
    if (kind < 3) {
        CharacterDef def{point(), choose_.whole(1, 12), choose_.whole(1, 20)};
        if (kind == 2 && def.width == 2) def.mask = {1, 0, 0, 1};
        if (kind == 1) {
            def.density = choose_.number(1, 9000);
            def.stepHeight = choose_.whole(0, 9);
            def.acceleration = choose_.number(0, 9000);
            def.strength = choose_.number(0, 9);
        }
        def.solid = def.width % 3 != 0;
        def.flies = def.height % 5 == 0;
        def.filter.mask = def.height % 7 == 0 ? 2 : kAllCategories;
        if (choose_.oneIn(4)) return keeping(world_.configure(idAmong(world_.characters()), def));
        return keeping(world_.addCharacter(def));
    }
    const CharacterId id = idAmong(world_.characters());
    if (kind == 3) return keeping(world_.removeCharacter(id));
    if (kind == 4) return keeping(world_.teleport(id, point()));
    if (kind == 5) return keeping(world_.setVelocity(id, vector(900)));
    return keeping(world_.steer(id, {vector(200), choose_.number(0, 300)}));
}

Player::Outcome Player::adjust() {
    const int kind = choose_.below(15);
    const BodyId body = idAmong(world_.bodies());
    const JointId joint = idAmong(world_.joints());
    const double amount = choose_.number(0, 3);
    const auto bits = static_cast<std::uint32_t>(choose_.byte());
    switch (kind) {
        case 0:
            return keeping(world_.teleport(body, point(), amount));
        case 1:
            return keeping(world_.setKinematic(body, bits % 2 == 0));
        case 2:
            return keeping(world_.configure(
                body,
                {{bits & 3, bits >> 2 & 3}, bits, amount - 1, bits % 3 * 1.0, 0, bits % 5 == 0}));
        case 3:
            return keeping(world_.setLimits(joint, JointLimits{amount - 1, choose_.number(0, 9)}));
        case 4:
            return keeping(world_.setLength(joint, 20 * amount));
        case 5:
            return keeping(world_.setTarget(joint, point()));
        case 6:
            return keeping(world_.stain({shape(kAny), {9, 9, 9, static_cast<std::uint8_t>(bits)}}));
        case 7:
            return keeping(world_.push({shape(kAny), vector(300)}));
        case 8: {
            const MaterialId from = material(kAny);
            return changing(
                world_.convert(shape(kAny), from, static_cast<MaterialId>(bits % (kAny + 1))));
        }
        case 9: {
            const Rect outlet = rect();
            return keeping(world_.addPump({rect(), kEmpty, 300 * amount}, outlet));
        }
        case 10:
            return keeping(world_.addSensor({shape(kAny)}));
        case 11:
            return keeping(world_.removeSensor(idAmong(world_.sensors())));
        case 12:
            return keeping(world_.setGravity(bits % 4 == 0 ? 0 : 200 * amount));
        case 13:
            return keeping(world_.setAmbient(20 * amount));
        default: {
            Result<Stencil> copy = world_.read(rect());
            return copy ? keeping(world_.place({*std::move(copy)})) : keeping(copy);
        }
    }
}

Player::Outcome Player::retune() {
    MaterialSet set = world_.materials();
    MaterialDef& def = set.materials[choose_.below(kAny)];
    if (choose_.oneIn(4)) def.state = static_cast<State>(choose_.below(5));
    if (choose_.oneIn(2)) def.density = choose_.number(0.1, 9000);
    if (choose_.oneIn(4)) def.immovable = !def.immovable;
    if (choose_.oneIn(4)) def.bounce = choose_.number(0, 1);
    if (choose_.oneIn(4)) def.friction = choose_.number(0, 2);
    if (choose_.oneIn(4)) def.temperature = temperature();
    const int options = choose_.byte();
    def.passable = options % 5 == 1;
    def.platform = options % 7 == 1;
    def.surfaceSpeed = options % 3 == 1 ? options - 128 : 0;
    return keeping(world_.setMaterials(set));
}

Player::Outcome Player::ask() {
    const Vec2 from = point();
    const Vec2 to = point();
    const Vec2 size{choose_.number(0, 20), choose_.number(0, 20)};
    const CastFilter filter{.liquids = choose_.oneIn(2), .only = materials(), .characters = true};
    taken(world_.castRay(from, to, filter));
    taken(world_.castBox(size, from, to, filter));
    const Rect view = rect();
    std::vector<Color> pixels(std::size_t{48} * 32);
    std::vector<float> pressures(pixels.size());
    taken(world_.render(view, pixels));
    taken(world_.readPressures(view, pressures));
    taken(world_.meshLines(view));
    taken(world_.countIn(view));
    taken(world_.overlaps(view));
    world_.temperatureAt({view.x, view.y});
    world_.pressureAt({view.x, view.y});
    world_.bodyAt({view.x, view.y});
    const MaterialId heard = material(kAny);
    return keeping(world_.listen(heard, material(kAny)));
}

}  // namespace scree::fuzz
