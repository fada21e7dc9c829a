// Reads a scene's bodies, joints and explosions.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "io/scene_budget.hpp"
#include "io/shape_reader.hpp"

namespace scree {

class BodyReader {
public:
    /// Reads all three kinds of table, and changes nothing yet. `scene` outlives the reader.
    BodyReader(const Value& scene, const World& world, ShapeReader& shapes, SceneBudget& budget,
               Warnings& warnings);

    void addTo(World& world) &&;

private:
    template <class Def>
    struct Read {
        const Value* table;
        Def def;
    };
    /// The ids in its def are indices into `bodies_`.
    using ReadJoint = Read<JointDef>;

    BodyDef readBody(const Value& table, ShapeReader& shapes);
    JointDef readJoint(const Value& table, Warnings& warnings) const;
    void checkJointKeys(const Value& table, const JointDef& def, Warnings& warnings) const;
    BodyId findBody(const Value& name) const;

    std::vector<Read<BodyDef>> bodies_;
    std::vector<ReadJoint> joints_;
    std::vector<Read<ExplosionDef>> explosions_;
    /// By name, with its case folded.
    std::unordered_map<std::string, std::size_t> named_;
};

}  // namespace scree
