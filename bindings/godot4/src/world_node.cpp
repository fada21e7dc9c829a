#include "world_node.hpp"

#include "material.hpp"

namespace scree::gd {
namespace {

constexpr int kWidestView = 4096;  ///< In cells, each way.
constexpr int kMostTicksPerFrame = 4;
constexpr Rect kEverywhere{-(1 << 29), -(1 << 29), 1 << 30, 1 << 30};
/// Marks the game data that this extension has written.
constexpr std::string_view kDataMark = "Godot 4\n";

Variant encodeGameData(const Variant& value) {
    Variant stream = Variant::create("StreamPeerBuffer");
    stream.call("put_data", Variant::bytes(std::as_bytes(std::span(kDataMark))));
    stream.call("put_var", value);
    return stream["data_array"];
}

/// Another program's bytes become `data` as they are. No object is ever decoded.
Variant decodeGameData(scree_world world) {
    const void* first = nullptr;
    std::size_t count = 0;
    check(scree_get_game_data(world, &first, &count));
    const std::span bytes(static_cast<const std::byte*>(first), count);
    if (!std::string_view(static_cast<const char*>(first), count).starts_with(kDataMark))
        return Variant::dictionary({{"data", count > 0 ? Variant::bytes(bytes) : Variant()}});
    Variant stream = Variant::create("StreamPeerBuffer");
    stream.set("data_array", Variant::bytes(bytes.subspan(kDataMark.size())));
    Variant value = stream.call("get_var");
    if (value.type() != Type::Dictionary)
        throw std::runtime_error("the game's data in it is damaged");
    return value;
}

}  // namespace

void WorldNode::openIfDue() {
    if (stale_) godot::guarded("ScreeWorld2D", [&] { reload(); });
}

void WorldNode::readSettings() {
    settings["gravity"] = session_->def().gravity;
    settings["ambient"] = session_->def().ambient;
}

Handles WorldNode::ready() {
    openIfDue();
    if (!session_) throw std::runtime_error("there is no world: " + problem_);
    if (session_->handles().stream != nullptr && areas_.empty()) followCamera();
    roster.settle(session_->handles());
    return session_->handles();
}

void WorldNode::reload() {
    stale_ = false;
    if (session_ && session_->lasts()) {
        commit(true);
        // It may be opened again, and a store takes one writer.
        session_.reset();
    }
    self().call("update_configuration_warnings");
    try {
        adopt(Session::open(*this));
    } catch (const std::exception& error) {
        problem_ = error.what();
        throw;
    }
}

void WorldNode::decode(const Variant& bytes) {
    std::unique_ptr<Session> decoded = Session::decode(*this, bytes);
    if (session_ && session_->lasts()) commit(true);
    adopt(std::move(decoded));
    stale_ = false;
}

void WorldNode::adopt(std::unique_ptr<Session> session) {
    const Variant kept = decodeGameData(session->handles().world);
    roster.reopen(kept["nodes"]);
    gameData = kept["data"];
    session_ = std::move(session);
    problem_.clear();
    const scree_world_def def = session_->def();
    bounds_ = def.bounds.width > 0 ? fromC(def.bounds) : kEverywhere;
    if (!godot::inEditor()) readSettings();
    areas_.clear();
    ticksUnsaved_ = 0;
    if (picture_) picture_->clear();
    ground_.clear();
    self().call("queue_redraw");
}

void WorldNode::writeGameData() {
    roster.push(session_->handles());
    const Variant nodes = roster.record();
    const bool any = nodes.truth() || gameData.type() != Type::Nil;
    const Variant bytes =
        any ? encodeGameData(Variant::dictionary({{"nodes", nodes}, {"data", gameData}}))
            : Variant::bytes({});
    check(scree_set_game_data(session_->handles().world, bytes.packed<std::byte>().data(),
                              bytes.size()));
}

void WorldNode::commit(bool wait) {
    scree_stream stream = session_->handles().stream;
    scree_stream_state state{sizeof state};
    check(scree_stream_get_state(stream, &state));
    if (state.write_error != nullptr) godot::logError("ScreeWorld2D", state.write_error);
    ticksUnsaved_ = 0;
    writeGameData();
    check(scree_stream_commit(stream, wait));
}

Rect WorldNode::view() const {
    const Variant node = self();
    if (!node.call("is_inside_tree").truth()) return {};
    Rect cells = bounds_ == kEverywhere ? Rect{-320, -180, 1280, 720} : bounds_;
    if (!godot::inEditor()) {
        const auto toScreen = node.call("get_global_transform_with_canvas").as<Transform2D>();
        if (toScreen.determinant() == 0) return {};
        cells = intersect(
            cellsUnder(toScreen.inverse(), node.call("get_viewport_rect").as<godot::Rect2>()),
            bounds_);
    }
    return intersect(cells, grow({cells.x + cells.width / 2, cells.y + cells.height / 2, 0, 0},
                                 kWidestView / 2));
}

void WorldNode::followCamera() {
    std::vector<scree_rect> areas;
    if (const Rect seen = view(); area(seen) > 0) areas.push_back(toC(seen));
    for (const Variant& each : setting("areas").items())
        areas.push_back(std::bit_cast<scree_rect>(each.as<godot::Rect2i>()));
    if (std::ranges::equal(areas, areas_, {}, fromC, fromC)) return;
    areas_ = areas;
    check(scree_stream_set_areas(session_->handles().stream, areas.data(), areas.size()));
}

void WorldNode::step() {
    const Handles handles = ready();
    if (handles.stream != nullptr) godot::guarded("ScreeWorld2D", [&] { followCamera(); });
    roster.beginTick(handles);
    roster.push(handles);
    // A stream that cannot read a chunk has stepped all the same.
    const scree_status stepped = scree_step(handles.world);
    if (stepped == SCREE_OUT_OF_MEMORY || stepped == SCREE_FAULT) {
        problem_ = scree_last_error();
        session_.reset();
        throw std::runtime_error(problem_);
    }
    godot::guarded("ScreeWorld2D", [&] { check(stepped); });
    std::vector<scree_stream_event> comings;
    if (handles.stream != nullptr)
        listInto(comings,
                 [&](auto... list) { return scree_stream_list_events(handles.stream, list...); });
    for (const scree_stream_event& event : comings) roster.noteStreamEvent(event);
    roster.pull(handles);
    listInto(events_, [&](auto... list) { return scree_list_events(handles.world, list...); });
    ++ticksUnsaved_;

    // A handler may do anything, such as to open another world or to free this node.
    const Variant node = self();
    const std::vector<scree_event> events = events_;
    for (const scree_stream_event& event : comings) {
        if (node.asObject() != nullptr && std::cmp_less(event.kind, kChunkSignals.size()))
            node.call("emit_signal", kChunkSignals[event.kind], toGodot(fromC(event.chunk)));
    }
    for (const scree_event& event : events) {
        if (node.asObject() != nullptr) emit(event);
    }
    if (node.asObject() != nullptr) roster.announce();
    if (node.asObject() != nullptr) node.call("emit_signal", "stepped");
}

void WorldNode::emit(const scree_event& event) const {
    if (!std::cmp_less(event.kind, kEventSignals.size())) return;
    std::vector<std::pair<Variant, const char*>> signals{{self(), kEventSignals[event.kind]}};
    if (event.kind == SCREE_IMPACT) {
        for (const scree_body body : {event.body, event.other_body})
            signals.emplace_back(roster.nodeOf(Thing::Body, body), "hit");
    }
    for (const auto& [node, signal] : signals) {
        if (node.asObject() != nullptr && node.call("has_connections", signal).truth())
            node.call("emit_signal", signal, describeEvent(event));
    }
}

void WorldNode::physicsFrame() {
    if (!session_ && !stale_) return;
    const Variant node = self();
    if (setting("running").truth())
        ticksDue_ =
            std::min<double>(ticksDue_ + node.call("get_physics_process_delta_time").number() *
                                             SCREE_TICKS_PER_SECOND,
                             kMostTicksPerFrame);
    // The allowance is for the rounding of a frame's length.
    while (ticksDue_ > 0.999) {
        ticksDue_ -= 1;
        step();
        if (node.asObject() == nullptr || !node.call("is_inside_tree").truth()) return;
    }
    ground_.update(ready().world, bounds_, node,
                   static_cast<std::uint32_t>(setting("collision_layer").integer()));
    const double interval = setting("autosave_seconds").number() * SCREE_TICKS_PER_SECOND;
    if (session_->lasts() && interval > 0 && ticksUnsaved_ >= interval) commit(false);
}

int WorldNode::updatePicture() {
    const Variant node = self();
    if ((!session_ && !stale_) || !node.call("is_visible_in_tree").truth()) return 0;
    const Handles handles = ready();
    if (handles.stream != nullptr) followCamera();
    if (!picture_) picture_.emplace(node.call("get_canvas_item"));
    return picture_->update(handles.world, view(), bounds_, setting("glow").number());
}

Variant WorldNode::callable(const char* method) const {
    return Variant::construct(Type::Callable, std::array{self(), Variant::name(method)});
}

void WorldNode::enterTree() {
    Variant::singleton("RenderingServer")
        .call("connect", "frame_pre_draw", callable("update_picture"));
    if (godot::inEditor()) return;
    const Variant tree = self().call("get_tree");
    tree.call("connect", "node_added", callable("_watch_node"));
    const Variant bodies =
        tree.call("get_root").call("find_children", "*", "PhysicsBody2D", true, false);
    for (const Variant& body : bodies.items()) watchNode(body);
    self().call("set_physics_process_internal", true);
}

void WorldNode::exitTree() {
    Variant::singleton("RenderingServer")
        .call("disconnect", "frame_pre_draw", callable("update_picture"));
    if (godot::inEditor()) return;
    self().call("get_tree").call("disconnect", "node_added", callable("_watch_node"));
    ground_.clear();
    roster.keepLeavers();
    if (!session_ || !session_->lasts()) return;
    commit(true);
    // The next level may open the store before this one is freed.
    for (Variant node = self(); node.asObject() != nullptr; node = node.call("get_parent")) {
        if (!node.call("is_queued_for_deletion").truth()) continue;
        problem_ = "the node is being freed";
        session_.reset();
    }
}

void WorldNode::notify(int what) {
    if (what == godot::kEnterTree) enterTree();
    if (what == godot::kExitTree) exitTree();
    if (what == godot::kInternalPhysicsProcess) physicsFrame();
    if (what == godot::kPredelete && session_ && session_->lasts()) commit(true);
    if (what == godot::kDraw && godot::inEditor() && session_ && bounds_ != kEverywhere)
        self().call("draw_rect", toGodot(bounds_), godot::Color{1, 1, 1, 0.4F}, false);
}

void WorldNode::retune() {
    stale_ |= godot::inEditor();
    if (session_ && !stale_) session_->retune(setting("materials"));
    self().call("queue_redraw");
}

void WorldNode::changed(const std::string& name) {
    const bool live = session_ && !stale_ && !godot::inEditor();
    if (name == "materials") {
        for (const Variant& each : setting(name).items()) {
            if (each.asObject() != nullptr &&
                !each.call("is_connected", "changed", callable("_retune")).truth())
                each.call("connect", "changed", callable("_retune"));
        }
        retune();
    } else if (live && (name == "gravity" || name == "ambient")) {
        const double value = setting(name).number();
        const scree_status status = (name == "gravity" ? scree_set_gravity : scree_set_ambient)(
            session_->handles().world, value);
        readSettings();
        check(status);
    } else {
        constexpr std::array kOpening{"source", "builtin_scene", "world_file", "size",
                                      "store",  "world_seed",    "momentum",   "material_file"};
        stale_ |= shows(name) && std::ranges::find(kOpening, name) != kOpening.end();
    }
    if (name == "source") self().call("notify_property_list_changed");
    self().call("queue_redraw");
}

bool WorldNode::shows(const std::string& property) const {
    const auto source = static_cast<Source>(setting("source").integer());
    if (property == "builtin_scene") return source == Source::Builtin;
    if (property == "world_file") return source == Source::File;
    if (property == "size") return source == Source::Empty;
    if (property == "store" || property == "autosave_seconds" || property == "areas")
        return source >= Source::Endless;
    const bool ofNewWorlds = property == "world_seed" || property == "gravity" ||
                             property == "ambient" || property == "momentum";
    return !ofNewWorlds || source >= Source::Empty;
}

}  // namespace scree::gd
