#include "world/journal.hpp"

#include <algorithm>

namespace scree {
namespace {

template <class Returned, class... Parameter>
bool call(World& world, Returned (World::*member)(Parameter...), ByteReader& in) {
    // Braces decode the arguments from left to right.
    std::tuple<std::remove_cvref_t<Parameter>...> arguments{
        decode<std::remove_cvref_t<Parameter>>(in)...};
    std::apply([&](auto&... each) { static_cast<void>((world.*member)(std::move(each)...)); },
               arguments);
    return true;
}

}  // namespace

bool Journal::rewind(const Mark& mark) {
    const auto since = std::ranges::upper_bound(deepestCuts, mark.cuts, {},
                                                [](const auto& cut) { return cut.first; });
    if (since != deepestCuts.end() && since->second < mark.bytes) return false;
    calls.truncate(mark.bytes);
    materialSets.resize(mark.materialSets);
    while (!deepestCuts.empty() && deepestCuts.back().second >= mark.bytes) deepestCuts.pop_back();
    deepestCuts.emplace_back(++cuts, mark.bytes);
    return true;
}

bool replayCall(ByteReader& calls, std::span<const MaterialSet>& materialSets, World& world) {
    switch (calls.get<Call>()) {
        case Call::Step:
            return call(world, &World::step, calls);
        case Call::Check:
            return calls.get<std::uint64_t>() == world.hash();
        case Call::Place:
            return call(world, &World::place, calls);
        case Call::Dig:
            return call(world, &World::dig, calls);
        case Call::AddHeat:
            return call(world, &World::addHeat, calls);
        case Call::AddParticle:
            return call(world, &World::addParticle, calls);
        case Call::AddSource:
            return call(world, &World::addSource, calls);
        case Call::AddDrain:
            return call(world, &World::addDrain, calls);
        case Call::RemoveFlow:
            return call(world, &World::removeFlow, calls);
        case Call::SetMaterials:
            require(!materialSets.empty(), "a set of materials is missing");
            static_cast<void>(world.setMaterials(materialSets.front()));
            materialSets = materialSets.subspan(1);
            return true;
        case Call::AddBody:
            return call(world, &World::addBody, calls);
        case Call::TurnIntoBody:
            return call(world, &World::turnIntoBody, calls);
        case Call::TurnIntoTerrain:
            return call(world, &World::turnIntoTerrain, calls);
        case Call::RemoveBody:
            return call(world, &World::removeBody, calls);
        case Call::SetBodyVelocity:
            return call(world,
                        static_cast<Status (World::*)(BodyId, Vec2, double)>(&World::setVelocity),
                        calls);
        case Call::ApplyImpulse:
            return call(world, &World::applyImpulse, calls);
        case Call::ApplyForce:
            return call(world, &World::applyForce, calls);
        case Call::ApplyTorque:
            return call(world, &World::applyTorque, calls);
        case Call::AddJoint:
            return call(world, &World::addJoint, calls);
        case Call::RemoveJoint:
            return call(world, &World::removeJoint, calls);
        case Call::SetMotor:
            return call(world, &World::setMotor, calls);
        case Call::Explode:
            return call(world, &World::explode, calls);
        case Call::AddCharacter:
            return call(world, &World::addCharacter, calls);
        case Call::RemoveCharacter:
            return call(world, &World::removeCharacter, calls);
        case Call::Steer:
            return call(world, &World::steer, calls);
        case Call::SetCharacterVelocity:
            return call(world,
                        static_cast<Status (World::*)(CharacterId, Vec2)>(&World::setVelocity),
                        calls);
        case Call::Teleport:
            return call(world, &World::teleport, calls);
    }
    throw MalformedData("a call is of an unknown kind");
}

}  // namespace scree
