// What scripts and the inspector see of ScreeWorld2D and ScreeSnapshot.
#include "world_node.hpp"

namespace scree::gd {
namespace {

struct SnapshotResource : Instance {
    Owned<scree_snapshot, scree_snapshot_destroy> handle;
    std::vector<Roster::Entry> entries;
};

Variant takeSnapshot(WorldNode& own, Arguments /*none*/) {
    scree_snapshot taken = nullptr;
    own.roster.push(own.ready());
    check(scree_snapshot_take(own.ready().world, &taken));
    Variant made = Variant::create("ScreeSnapshot");
    Instance::of<SnapshotResource>(made)->handle.reset(taken);
    Instance::of<SnapshotResource>(made)->entries = own.roster.entries();
    return made;
}

Variant restoreSnapshot(WorldNode& own, Arguments given) {
    const auto* snapshot = Instance::of<SnapshotResource>(given[0]);
    if (snapshot == nullptr || !snapshot->handle)
        throw std::runtime_error("expected what snapshot() gives");
    const Handles handles = own.ready();
    check(scree_snapshot_restore(handles.world, snapshot->handle.get()));
    own.readSettings();
    own.roster.restore(snapshot->entries, handles);
    own.roster.pull(handles);
    return true;
}

Variant renderCells(WorldNode& own, Arguments given) {
    constexpr int kWidest = 8192;
    const auto rect = std::bit_cast<Rect>(given[0].as<godot::Rect2i>());
    if (std::min(rect.width, rect.height) < 1 || std::max(rect.width, rect.height) > kWidest)
        throw std::runtime_error("rect: each side must be from 1 to " + std::to_string(kWidest) +
                                 " cells");
    Variant image = makeImage(rect.width, rect.height);
    const scree_canvas canvas{sizeof canvas, pixelsOf(image), nullptr, cellCount(rect)};
    check(scree_render(own.ready().world, toC(rect), &canvas));
    return image;
}

Variant renderBody(WorldNode& own, Arguments given) {
    scree_body_picture picture{sizeof picture};
    check(scree_render_body(own.ready().world, given[0].integer(), &picture));
    const Variant image = makeImage(picture.width, picture.height);
    std::copy_n(picture.pixels, picture.width * picture.height, pixelsOf(image));
    return Variant::dictionary({{"image", image},
                                {"centre", toGodot(picture.centre)},
                                {"origin", toGodot(picture.origin)}});
}

/// A method that returns true unless it throws.
template <class Work>
auto action(Work work) {
    return on<WorldNode>([work](WorldNode& own, Arguments given) {
        work(own, given);
        return true;
    });
}

void addSettings(Class& made) {
    scree_world_def usual{sizeof usual};
    check(scree_default_world(&usual));
    made.setting(
            "source", 0,
            "Where the world comes from. Changing this, or what it uses, opens the world anew.",
            Hint::Enum, "Built-in scene,File,Empty,Endless,Endless caves")
        .setting("builtin_scene", "showcase", "One of the scenes that come with Scree.", Hint::Enum,
                 kBuiltinScenes)
        .setting(
            "world_file", "",
            "A TOML scene, a colour-keyed PNG or a save. An export includes it, and what it names.",
            Hint::File, "*.toml,*.png,*.scree")
        .setting("size", godot::Vector2i{384, 216},
                 "Of an empty world, in cells. Its edges are solid.")
        .setting("store", "",
                 "The file that keeps an endless world between runs, such as "
                 "[code]user://world.screedb[/code]. Without one it is kept in memory.")
        .setting("autosave_seconds", 10.0,
                 "How often the [member store] is committed, in the background. At 0 it is "
                 "committed only by [method stream_commit], and when the node leaves the tree.")
        .setting(
            "areas", Variant::construct(Type::Array),
            "Further [Rect2i] of an endless world to keep running, besides what the camera shows.",
            Hint::TypeString, "8:")
        .setting("world_seed", usual.seed, "Of a new world.")
        .setting("gravity", usual.gravity, "In cells/s². A scene or a save starts with its own.")
        .setting("ambient", usual.ambient,
                 "The air's temperature, in °C. A scene or a save starts with its own. Setting it "
                 "copies the world, so do that in steps.")
        .setting("momentum", true,
                 "Whether liquid in a new world splashes and sloshes. Without it, it only falls "
                 "and levels, which is faster.")
        .setting("materials", Variant::construct(Type::Array),
                 "Each is a [ScreeMaterial]. A save has its own materials, but changes to these "
                 "reach any running world.",
                 Hint::TypeString, "24/17:ScreeMaterial")
        .setting("material_file", "",
                 "A TOML file of materials and reactions, which comes before [member materials].",
                 Hint::File, "*.toml")
        .setting("running", true,
                 "Whether it steps in the physics frame, at 60 ticks to a second. Turn it off to "
                 "call [method step] yourself.")
        .setting("glow", 1.0, "The strength of the light round hot and luminous cells.",
                 Hint::Range, "0,4,0.05")
        .setting("collision_layer", 1,
                 "The layers of the shapes that Godot's own [CharacterBody2D] and [RigidBody2D] "
                 "stand on. They are kept near those bodies only.",
                 Hint::PhysicsLayers)
        .setting("threads", 0,
                 "For the next world that it opens. 0 uses every core. It never changes a result.",
                 Hint::Range, "0,64,1")
        .property(
            {.name = "game_data", .usage = 0},
            "Any plain value of your own, such as an inventory. Saves and the [member store] keep "
            "it with the world. They keep no objects.",
            [](Instance& own) {
                // The editor reads every property of every class, to learn the defaults.
                if (!godot::inEditor()) static_cast<WorldNode&>(own).openIfDue();
                return static_cast<WorldNode&>(own).gameData;
            },
            [](Instance& own, const Variant& value) {
                static_cast<WorldNode&>(own).openIfDue();
                static_cast<WorldNode&>(own).gameData = value;
            });
    const std::array<std::pair<const char*, const char*>, 5> sources{
        {{"SOURCE_BUILTIN", "[member builtin_scene]."},
         {"SOURCE_FILE", "[member world_file]."},
         {"SOURCE_EMPTY", "An empty box of [member size]."},
         {"SOURCE_ENDLESS", "An empty world without edges, which runs only near the camera."},
         {"SOURCE_CAVES", "The same, filled with generated caves."}}};
    for (int value = 0; const auto& [name, doc] : sources)
        made.constant("Source", name, value++, doc);
}

void addOwnMethods(Class& made) {
    const Slot done{.type = Type::Bool};
    const Slot snapshot{.name = "snapshot", .type = Type::Object, .hintText = "ScreeSnapshot"};
    made.method({"step",
                 {},
                 done,
                 "Advances by one tick, moves the nodes, and emits the signals.",
                 action([](WorldNode& own, Arguments) { own.step(); })})
        .method({"reload",
                 {},
                 done,
                 "Opens the world again. Nodes start over, unless a save or a store holds them. If "
                 "it fails, a world that is not in a store runs on.",
                 action([](WorldNode& own, Arguments) { own.reload(); })})
        .method({"decode_save",
                 {{"bytes", Type::PackedByteArray}},
                 done,
                 "Opens what [method encode_save] gave, or the bytes of a save's file.",
                 action([](WorldNode& own, Arguments given) { own.decode(given[0]); })})
        .method({"update_picture",
                 {},
                 Slot{.type = Type::Int},
                 "Draws what has changed in view, and returns how many tiles it has uploaded. It "
                 "is called before each frame.",
                 on<WorldNode>([](WorldNode& own, Arguments) { return own.updatePicture(); })})
        .method({"render",
                 {{"rect", Type::Rect2i}},
                 Slot{.type = Type::Object, .hintText = "Image"},
                 "One pixel to a cell. Empty cells are transparent.",
                 on<WorldNode>(renderCells)})
        .method({"render_body",
                 {{"body", Type::Int}},
                 Slot{.type = Type::Dictionary},
                 "A body's pixels without its rotation, as [code]image[/code], with its "
                 "[code]centre[/code] of mass and its [code]origin[/code] in that.",
                 on<WorldNode>(renderBody)})
        .method({"snapshot",
                 {},
                 snapshot,
                 "Captures the world, for [method restore]. The cost grows with what has changed "
                 "since the last one.",
                 on<WorldNode>(takeSnapshot)})
        .method({"restore",
                 {snapshot},
                 done,
                 "Returns to a snapshot exactly. Nodes that were added since then are destroyed.",
                 on<WorldNode>(restoreSnapshot)});
}

void addLookups(Class& made) {
    const Slot done{.type = Type::Bool};
    const auto finder = [](Thing thing) {
        return on<WorldNode>([thing](WorldNode& own, Arguments given) {
            return own.roster.nodeOf(thing, given[0].integer());
        });
    };
    made.method({"material_name",
                 {{"material", Type::Int}},
                 Slot{.type = Type::String},
                 "The name for a material's number.",
                 on<WorldNode>([](WorldNode& own, Arguments given) {
                     return perform("get_material_info", own.ready(), given[0])["name"];
                 })})
        .method({"node_of_body",
                 {{"body", Type::Int}},
                 Slot{},
                 "The [ScreeBody2D] for an id, or null.",
                 finder(Thing::Body)})
        .method({"node_of_character",
                 {{"character", Type::Int}},
                 Slot{},
                 "The [ScreeCharacter2D] for an id, or null.",
                 finder(Thing::Character)})
        .method({"get_awaited_nodes",
                 {},
                 Slot{.type = Type::Dictionary},
                 "The nodes that a save, a store or a snapshot remembers, and that are not in the "
                 "tree. It maps each one's path from the world to the scene that it came in, or to "
                 "an empty string. Add them before the first tick, and each gets its things back.",
                 on<WorldNode>([](WorldNode& own, Arguments) {
                     own.ready();
                     return own.roster.awaited();
                 })})
        .method({"_watch_node", {{"node"}}, done, "", action([](WorldNode& own, Arguments given) {
                     own.watchNode(given[0]);
                 })})
        .method({"_retune", {}, done, "", action([](WorldNode& own, Arguments) { own.retune(); })})
        .implement({"_get_configuration_warnings",
                    {},
                    Slot{.type = Type::PackedStringArray},
                    "",
                    on<WorldNode>([](WorldNode& own, Arguments) {
                        Variant warnings = Variant::construct(Type::PackedStringArray);
                        if (!own.problem().empty()) warnings.call("append", own.problem());
                        return warnings;
                    })});
}

}  // namespace

void addWorldClass() {
    Class::add<SnapshotResource>("ScreeSnapshot", "RefCounted", "A world as it was at one moment.",
                                 "See [method ScreeWorld2D.snapshot].");
    Class& made = Class::add<WorldNode>(
        "ScreeWorld2D", "Node2D", "A world of falling sand, liquids, fire and rigid bodies.",
        "It steps in the physics frame, and draws what the camera shows. One unit of its own "
        "coordinates is one cell, so scale the node or zoom the camera to enlarge it. Put a "
        "[ScreeCharacter2D], [ScreeBody2D], [ScreeJoint2D], [ScreeSource2D] or [ScreeSensor2D] "
        "below it.\n"
        "[codeblock]\nworld.place(Rect2i(0, 100, 320, 80), {material = "
        "\"stone\"})\nworld.dig(Scree.disc(world.get_local_mouse_position(), 6))\n[/codeblock]\n"
        "A shape is a [Rect2i], or comes from [Scree]. A material is a name or a number. A key "
        "that you leave out has its default. A call that fails changes nothing, logs the cause, "
        "and returns false or an empty value. Use a world from the main thread only.");
    addSettings(made);
    addOwnMethods(made);
    addLookups(made);
    for (const CCall& call : kCalls) {
        if (call.owner == Owner::None) continue;
        godot::Method method = declare(call);
        const bool saves =
            method.name == "save" || method.name == "encode_save" || method.name == "stream_commit";
        method.run = on<WorldNode>([&call, saves](WorldNode& own, Arguments given) {
            const Handles handles = own.ready();
            if (saves && call.owner == Owner::World && handles.stream != nullptr)
                throw std::runtime_error(
                    "a save would hold only the running part of an endless world; give it a store, "
                    "and call stream_commit()");
            if (saves) own.writeGameData();
            return perform(call, handles, given);
        });
        made.method(std::move(method));
    }
    const std::array<const char*, kEventSignals.size()> when{
        "A body is struck, or a character lands hard.",
        "Something falls into liquid.",
        "A piece breaks off a body or the terrain.",
        "A load crushes cells, or breaks a structure.",
        "An explosion goes off.",
        "A joint snaps, or loses what it held.",
        "Two materials that were passed to [method listen] react.",
        "Something comes into a sensor.",
        "Something leaves a sensor.",
        "Terrain is close to giving way."};
    for (std::size_t kind = 0; kind < when.size(); ++kind)
        made.signal(kEventSignals[kind], {{"event", Type::Dictionary}},
                    std::string(when[kind]) + " [method list_events] gives the keys.");
    made.signal(kChunkSignals[SCREE_THAWED], {{"cells", Type::Rect2i}},
                "A chunk of an endless world begins to run.")
        .signal(kChunkSignals[SCREE_GENERATED], {{"cells", Type::Rect2i}},
                "A chunk runs for the first time. Put its terrain, creatures and loot there now. "
                "When a store is reopened, add such nodes again from [method get_awaited_nodes].")
        .signal(kChunkSignals[SCREE_FROZEN], {{"cells", Type::Rect2i}}, "A chunk ceases to run.")
        .signal("stepped", {}, "It follows each tick, and that tick's other signals.");
}

}  // namespace scree::gd
