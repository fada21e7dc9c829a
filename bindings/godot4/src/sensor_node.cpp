// ScreeSensor2D: a box that tells when bodies and characters come and go.
#include <set>

#include "part.hpp"
#include "world_node.hpp"

namespace scree::gd {
namespace {

std::uint64_t tickOf(Handles handles) {
    scree_world_state state{sizeof state};
    check(scree_get_state(handles.world, &state));
    return state.tick;
}

class SensorNode : public Part {
public:
    static void addClass();

    Thing thing() const override { return Thing::Sensor; }

    std::uint64_t make(Handles handles) override {
        box_ = box();
        madeIn_ = tickOf(handles);
        return perform("add_sensor", handles, toGodot(box_), filter(), 0).integer();
    }

    void push(Handles handles) override {
        if (box() != box_) remake(handles);
    }

    void relink(Handles handles) override {
        std::vector<scree_sensor_state> sensors;
        listInto(sensors, [&](auto... list) { return scree_list_sensors(handles.world, list...); });
        const auto own = std::ranges::find(sensors, link.id, &scree_sensor_state::id);
        box_ = own != sensors.end() ? fromC(own->box) : box();
        madeIn_.reset();
    }

    bool pull(Handles handles) override {
        // A new sensor finds nothing until the world has stepped.
        if (madeIn_ == tickOf(handles)) return true;
        std::size_t count = 0;
        if (scree_list_inside(handles.world, link.id, nullptr, 0, &count) == SCREE_REFUSED)
            return false;
        listInto(found_,
                 [&](auto... list) { return scree_list_inside(handles.world, link.id, list...); });
        return true;
    }

    void announce() override {
        std::set<Visitor> now;
        for (const auto [body, character] : found_) now.emplace(body, character);
        if (now == inside_) return;
        std::vector<std::pair<const char*, Visitor>> news;
        for (const Visitor& each : inside_) {
            if (!now.contains(each)) news.emplace_back("exited", each);
        }
        for (const Visitor& each : now) {
            if (!inside_.contains(each)) news.emplace_back("entered", each);
        }
        inside_ = now;
        const Variant node = self();
        for (const auto& [signal, visitor] : news) {
            if (node.asObject() == nullptr || world == nullptr) return;
            const auto [body, character] = visitor;
            node.call("emit_signal", signal,
                      body != 0 ? world->roster.nodeOf(Thing::Body, body)
                                : world->roster.nodeOf(Thing::Character, character),
                      Variant::dictionary({{"body", body}, {"character", character}}));
        }
    }

private:
    using Visitor = std::pair<scree_body, scree_character>;

    void apply(Handles handles, const std::string& /*name*/) override { remake(handles); }

    void outline() override {
        const auto size = setting("size").as<Vector2>();
        outlineBox({size * -0.5F, size}, {0.8F, 0.5F, 1});
    }

    Rect box_;
    std::optional<std::uint64_t> madeIn_;
    std::vector<scree_overlap> found_;
    std::set<Visitor> inside_;
};

void SensorNode::addClass() {
    Class& made =
        Class::add<SensorNode>("ScreeSensor2D", "Node2D",
                               "A box that tells when Scree's bodies and characters come and go.",
                               "It works below a [ScreeWorld2D], and looks once in each tick. The "
                               "box moves with the node, but does not turn or scale.");
    const std::vector<Slot> visitor{{.name = "node", .type = Type::Object, .hintText = "Node2D"},
                                    {"ids", Type::Dictionary}};
    addShared(addFilter(made.setting("size", godot::Vector2i{20, 20}, "Its box, in cells.")))
        .signal("entered", visitor,
                "[param node] is null for a thing that has none. [param ids] has the keys "
                "[code]body[/code] and [code]character[/code], of which one is 0.")
        .signal("exited", visitor,
                "Like [signal entered]. What is removed or destroyed exits too.");
}

}  // namespace

void addSensorClass() {
    SensorNode::addClass();
}

}  // namespace scree::gd
