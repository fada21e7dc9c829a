// ScreeSource2D: a source or a drain of cells.
#include "material.hpp"
#include "part.hpp"

namespace scree::gd {
namespace {

class SourceNode : public Part {
public:
    Thing thing() const override { return Thing::Flow; }

    std::uint64_t make(Handles handles) override {
        if (!setting("flowing").truth()) return 0;
        Variant def = Variant::dictionary({{"rect", toGodot(box_ = box())},
                                           {"rate", setting("rate")},
                                           {"drains", setting("drains")}});
        if (setting("made_of").truth()) def.set("material", setting("made_of"));
        return perform("add_flow", handles, def).integer();
    }

    void push(Handles handles) override {
        if (box() != box_) check(scree_move_flow(handles.world, link.id, toC(box_ = box())));
    }

    bool pull(Handles /*handles*/) override { return true; }
    void relink(Handles /*handles*/) override { box_ = {}; }

private:
    void apply(Handles handles, const std::string& name) override {
        if (name != "size") remake(handles);
    }

    void outline() override {
        const auto size = setting("size").as<Vector2>();
        outlineBox({size * -0.5F, size}, setting("drains").truth() ? godot::Color{1, 0.4F, 0.3F}
                                                                   : godot::Color{0.3F, 0.7F, 1});
    }

    Rect box_;
};

}  // namespace

void addSourceClass() {
    Part::addShared(
        Class::add<SourceNode>(
            "ScreeSource2D", "Node2D", "A source or a drain of cells.",
            "Below a [ScreeWorld2D], it fills or empties cells of a box round the node, at a "
            "steady rate. The box moves with the node, but does not turn or scale.")
            .setting("flowing", true, "Whether it is on.")
            .setting("made_of", "water",
                     "What it makes. A drain takes only this, or if it is empty all but solids.",
                     Hint::Suggestions, builtinMaterialNames())
            .setting("size", godot::Vector2i{6, 2}, "Its box, in cells.")
            .setting("rate", 120.0, "In cells/s.")
            .setting("drains", false, "Whether it takes cells away."));
}

}  // namespace scree::gd
