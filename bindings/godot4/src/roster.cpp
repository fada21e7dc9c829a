#include "roster.hpp"

#include "world_node.hpp"

namespace scree::gd {
namespace {

bool isAlive(GDObjectInstanceID node) {
    return godot::api.object_get_instance_from_id(node) != nullptr;
}

/// Godot makes names with an "@", which a script can give only as "_".
std::string nameable(const Variant& path) {
    std::string text = path.text();
    std::ranges::replace(text, '@', '_');
    return text;
}

bool needsThing(const Part& part) {
    return part.link.id == 0 && !part.link.gone && !part.failed;
}

}  // namespace

Roster::Entry Roster::entryOf(const Part& part) const {
    const Variant world = owner_.self();
    Variant root = part.self();
    while (root != world && !root["scene_file_path"].truth()) root = root.call("get_parent");
    if (root == world) root = part.self();
    return {part.thing(),
            part.link,
            part.objectId,
            nameable(world.call("get_path_to", part.self())),
            part.pose(),
            root["scene_file_path"].text(),
            nameable(world.call("get_path_to", root))};
}

std::vector<GDObjectInstanceID> Roster::idsOf(
    const std::function<bool(const Part&)>& wanted) const {
    std::vector<GDObjectInstanceID> ids;
    for (const Part* part : parts_) {
        if (wanted(*part)) ids.push_back(part->objectId);
    }
    return ids;
}

void Roster::forEach(const std::vector<GDObjectInstanceID>& ids,
                     const std::function<void(Part&)>& work) const {
    const Instance* owner = &owner_;
    for (const GDObjectInstanceID id : ids) {
        const Variant node = Variant::withId(id);
        auto* part = Instance::of<Part>(node);
        if (part == nullptr || part->world != owner) continue;
        try {
            work(*part);
        } catch (const std::exception& error) {
            godot::logError(isAlive(id) ? node.call("get_path").text() : "Scree", error.what());
        }
    }
}

void Roster::join(Part& part) {
    part.link = {};
    part.failed = false;
    parts_.push_back(&part);
    unsettled_ = true;
}

void Roster::leave(Part& part) {
    std::erase(parts_, &part);
    if (part.link.id != 0) strays_.push_back(entryOf(part));
    part.link = {};
    unsettled_ = true;
}

void Roster::keepLeavers() {
    for (Entry& stray : strays_) stray.awaited |= isAlive(stray.node);
}

void Roster::claim(Part& part, Handles handles) {
    auto found = std::ranges::find(strays_, part.objectId, &Entry::node);
    if (found == strays_.end()) {
        part.start = part.pose();
        if (strays_.empty()) return;
        const std::string path = owner_.self().call("get_path_to", part.self()).text();
        found = std::ranges::find_if(strays_, [&](const Entry& stray) {
            return stray.awaited && stray.thing == part.thing() && stray.path == path;
        });
    }
    if (found == strays_.end()) return;
    const Entry entry = std::move(*found);
    strays_.erase(found);
    part.link = entry.link;
    if (entry.node == part.objectId) {
        if (part.present()) part.push(handles);
        return;
    }
    part.relink(handles);
    if (part.link.gone) destroyed_.push_back(part.objectId);
    // A source or a sensor is where its node is. Any other node goes to its thing.
    if (part.thing() != Thing::Flow && part.thing() != Thing::Sensor) part.setPose(entry.pose);
}

void Roster::make(Part& part, Handles handles) {
    part.failed = true;
    bool runs = true;
    if (handles.stream != nullptr) {
        // Closer to a frozen chunk, a character would be unloaded at once.
        constexpr int kClearance = 24;
        check(scree_stream_runs(handles.stream, toC(grow(cellsUnder(part.pose(), {}), kClearance)),
                                &runs));
    }
    if (runs) part.link.id = part.make(handles);
    part.failed = false;
}

void Roster::settle(Handles handles) {
    if (!std::exchange(unsettled_, false)) return;
    const std::vector<GDObjectInstanceID> newcomers = idsOf(needsThing);
    forEach(newcomers, [&](Part& part) { claim(part, handles); });
    std::erase_if(strays_, [&](const Entry& stray) {
        if (stray.awaited || stray.link.unloaded) return false;
        // A script may save as its scene leaves the tree, when the nodes have left but still live.
        unsettled_ |= isAlive(stray.node);
        if (isAlive(stray.node)) return false;
        if (!stray.link.gone) remove(handles.world, stray.thing, stray.link.id);
        return true;
    });
    for (const bool joints : {false, true}) {
        forEach(newcomers, [&](Part& part) {
            if ((part.thing() == Thing::Joint) == joints && needsThing(part)) make(part, handles);
        });
    }
    forEach(newcomers, [&](Part& part) {
        if (part.link.id != 0) part.conceal();
        if (part.present()) part.pull(handles);
    });
}

void Roster::remove(scree_world world, Thing thing, std::uint64_t id) {
    constexpr std::array kRemovers{scree_remove_body, scree_remove_character, scree_remove_flow,
                                   scree_remove_sensor, scree_remove_joint};
    // It is refused only if the thing has gone already.
    kRemovers[static_cast<std::size_t>(thing)](world, id);
}

void Roster::beginTick(Handles handles) {
    std::erase_if(strays_, [&](Entry& stray) {
        unsettled_ |= std::exchange(stray.node, 0) != 0;
        if (!stray.awaited) return false;
        if (stray.thing == Thing::Character) {
            scree_character_state state{sizeof state};
            return !stray.link.unloaded &&
                   scree_get_character(handles.world, stray.link.id, &state) != SCREE_OK;
        }
        // Matter outlasts a node that a scene no longer has. A source or a sensor does not.
        stray.awaited = false;
        unsettled_ = true;
        return stray.thing == Thing::Body || stray.thing == Thing::Joint;
    });
    unsettled_ |= std::ranges::any_of(parts_, [](const Part* part) { return needsThing(*part); });
    settle(handles);
}

void Roster::push(Handles handles) {
    forEach(idsOf([](const Part& part) { return part.link.id != 0 && !part.link.gone; }),
            [&](Part& part) {
                if (part.present())
                    part.push(handles);
                else
                    part.refuseMove();
            });
}

void Roster::pull(Handles handles) {
    forEach(idsOf(&Part::present), [&](Part& part) {
        // It returns false before it moves the node.
        if (!part.present() || part.pull(handles)) return;
        part.link.gone = true;
        destroyed_.push_back(part.objectId);
    });
}

void Roster::announce() {
    const std::vector<GDObjectInstanceID> destroyed = std::exchange(destroyed_, {});
    forEach(idsOf([](const Part& part) { return part.thing() == Thing::Sensor; }), &Part::announce);
    for (const GDObjectInstanceID id : destroyed) {
        if (isAlive(id)) Variant::withId(id).call("emit_signal", "destroyed");
    }
}

void Roster::noteStreamEvent(const scree_stream_event& event) {
    if (event.kind != SCREE_UNLOADED && event.kind != SCREE_LOADED) return;
    const std::array ids{event.body, event.character, event.flow, event.sensor, event.joint};
    const auto note = [&](Thing thing, Link& link) {
        if (link.id != 0 && link.id == ids[static_cast<std::size_t>(thing)])
            link.unloaded = event.kind == SCREE_UNLOADED;
    };
    for (Part* part : parts_) note(part->thing(), part->link);
    for (Entry& stray : strays_) note(stray.thing, stray.link);
    unsettled_ |= !strays_.empty();
}

Variant Roster::nodeOf(Thing thing, std::uint64_t id) const {
    const auto found = std::ranges::find_if(parts_, [&](const Part* part) {
        return id != 0 && part->link.id == id && part->thing() == thing;
    });
    return found != parts_.end() ? (*found)->self() : Variant();
}

Variant Roster::awaited() const {
    Variant list = Variant::construct(Type::Dictionary);
    for (const Entry& stray : strays_) {
        if (stray.awaited && !stray.link.gone) list.set(stray.root, stray.scene);
    }
    return list;
}

std::vector<Roster::Entry> Roster::entries() const {
    std::vector<Entry> all = strays_;
    for (const Part* part : parts_) {
        if (part->link.id != 0) all.push_back(entryOf(*part));
    }
    for (Entry& entry : all) entry.awaited |= isAlive(entry.node);
    return all;
}

Variant Roster::record() const {
    Variant list = Variant::construct(Type::Array);
    for (const auto& [thing, link, node, path, pose, scene, root, awaited] : entries()) {
        list.call("append", Variant::dictionary({{"thing", static_cast<int>(thing)},
                                                 {"id", link.id},
                                                 {"gone", link.gone},
                                                 {"unloaded", link.unloaded},
                                                 {"offset", link.offset},
                                                 {"path", path},
                                                 {"pose", pose},
                                                 {"scene", scene},
                                                 {"root", root},
                                                 {"awaited", awaited}}));
    }
    return list;
}

void Roster::reopen(const Variant& recorded) {
    std::vector<Entry> strays;
    for (const Variant& each :
         recorded.type() == Type::Nil ? std::span<Variant>() : recorded.items()) {
        const std::int64_t thing = each["thing"].integer();
        const std::string scene = each["scene"].text();
        // A game will load that scene, so a save may name none outside the game.
        const bool ownScene =
            scene.empty() || (scene.starts_with("res://") && scene.find("..") == std::string::npos);
        if (thing < 0 || thing > static_cast<int>(Thing::Joint))
            throw std::runtime_error("its list of nodes is damaged");
        const Link link{static_cast<std::uint64_t>(each["id"].integer()), each["gone"].truth(),
                        each["unloaded"].truth(), each["offset"].as<Vector2>()};
        strays.push_back({static_cast<Thing>(thing), link, 0, each["path"].text(),
                          each["pose"].as<Transform2D>(), ownScene ? scene : "",
                          each["root"].text(), each["awaited"].truth()});
        // A node that has stayed in the tree may have a name that Godot made.
        for (const Part* part : parts_) {
            if (part->link.id == link.id && entryOf(*part).path == strays.back().path)
                strays.back().path = owner_.self().call("get_path_to", part->self()).text();
        }
    }
    strays_ = std::move(strays);
    destroyed_.clear();
    const std::vector<GDObjectInstanceID> made =
        idsOf([](const Part& part) { return part.link.id != 0; });
    for (Part* part : parts_) {
        part->link = {};
        part->failed = false;
    }
    forEach(made, [](Part& part) { part.setPose(part.start); });
    unsettled_ = true;
}

void Roster::restore(std::vector<Entry> entries, Handles handles) {
    for (Part* part : parts_) {
        const auto found = std::ranges::find(entries, part->objectId, &Entry::node);
        if (found != entries.end()) {
            part->link = found->link;
            part->relink(handles);
            entries.erase(found);
        } else if (part->link.id != 0) {
            // Its id will be given out again.
            if (!part->link.gone) destroyed_.push_back(part->objectId);
            part->link = {.gone = true};
        }
    }
    strays_ = std::move(entries);
    unsettled_ = true;
}

}  // namespace scree::gd
