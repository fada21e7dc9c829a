#include "roster.hpp"

namespace scree::gd {

Roster::Stray Roster::strayOf(const Part& part) const {
    return {part.thing(), part.link, part.objectId,
            owner_.self().call("get_path_to", part.self()).text(), part.pose()};
}

bool Roster::attempt(const Part& part, const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        godot::logError(part.self().call("get_path").text(), error.what());
        return false;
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
    if (part.link.id != 0) strays_.push_back(strayOf(part));
    part.link = {};
    unsettled_ = true;
}

void Roster::keepLeavers() {
    for (Stray& stray : strays_) stray.awaited |= Variant::withId(stray.node).type() != Type::Nil;
}

void Roster::claim(Part& part) {
    if (strays_.empty()) return;
    auto found = std::ranges::find(strays_, part.objectId, &Stray::node);
    if (found == strays_.end()) {
        const std::string path = owner_.self().call("get_path_to", part.self()).text();
        found = std::ranges::find_if(strays_, [&](const Stray& stray) {
            return stray.awaited && stray.thing == part.thing() && stray.path == path;
        });
    }
    if (found == strays_.end()) return;
    part.link = found->link;
    // A source or a sensor is where its node is. Any other node goes to its thing.
    if (found->node == 0 && part.thing() != Thing::Flow && part.thing() != Thing::Sensor) {
        part.setPose(found->pose);
        if (part.link.gone) destroyed_.push_back(part.objectId);
    }
    strays_.erase(found);
}

void Roster::make(Part& part, Handles handles) {
    bool runs = true;
    if (handles.stream != nullptr) {
        // Closer to a frozen chunk, a character would be unloaded at once.
        constexpr int kClearance = 24;
        check(scree_stream_runs(handles.stream, toC(grow(cellsUnder(part.pose(), {}), kClearance)),
                                &runs));
    }
    if (runs) part.link.id = part.make(handles);
}

void Roster::settle(Handles handles) {
    if (!std::exchange(unsettled_, false)) return;
    std::vector<Part*> newcomers;
    std::ranges::copy_if(parts_, std::back_inserter(newcomers), [](const Part* part) {
        return part->link.id == 0 && !part->link.gone && !part->failed;
    });
    for (Part* part : newcomers) {
        attempt(*part, [&] {
            part->start = part->pose();
            claim(*part);
        });
    }
    std::erase_if(strays_, [&](const Stray& stray) {
        if (stray.awaited || stray.link.unloaded) return false;
        if (!stray.link.gone) remove(handles.world, stray.thing, stray.link.id);
        return true;
    });
    std::ranges::stable_sort(newcomers, {}, &Part::thing);
    for (Part* part : newcomers) {
        part->failed = !attempt(*part, [&] {
            if (part->link.id == 0) make(*part, handles);
            if (part->link.id != 0) part->conceal();
            if (part->present()) part->pull(handles);
        });
    }
}

void Roster::remove(scree_world world, Thing thing, std::uint64_t id) {
    constexpr std::array kRemovers{scree_remove_body, scree_remove_character, scree_remove_flow,
                                   scree_remove_sensor, scree_remove_joint};
    // It is refused only if the thing has gone already.
    kRemovers[static_cast<std::size_t>(thing)](world, id);
}

void Roster::push(Handles handles) {
    // Matter outlasts a node that a scene no longer has. What could not be seen does not.
    std::erase_if(strays_, [&](Stray& stray) {
        const bool unclaimed = std::exchange(stray.awaited, false);
        unsettled_ |= unclaimed;
        return unclaimed && (stray.thing == Thing::Body || stray.thing == Thing::Joint);
    });
    unsettled_ |= std::ranges::any_of(
        parts_, [](const Part* part) { return part->link.id == 0 && !part->failed; });
    settle(handles);
    for (Part* part : parts_) {
        if (part->present()) attempt(*part, [&] { part->push(handles); });
    }
}

void Roster::pull(Handles handles) {
    for (Part* part : parts_) {
        if (!part->present()) continue;
        attempt(*part, [&] { part->link.gone = !part->pull(handles); });
        if (part->link.gone) destroyed_.push_back(part->objectId);
    }
}

void Roster::announce() {
    const std::vector<GDObjectInstanceID> destroyed = std::exchange(destroyed_, {});
    std::vector<GDObjectInstanceID> sensors;
    for (const Part* part : parts_) {
        if (part->thing() == Thing::Sensor) sensors.push_back(part->objectId);
    }
    for (const GDObjectInstanceID id : sensors) {
        if (auto* part = Instance::of<Part>(Variant::withId(id))) part->announce();
    }
    for (const GDObjectInstanceID id : destroyed) {
        if (const Variant node = Variant::withId(id); node.type() != Type::Nil)
            node.call("emit_signal", "destroyed");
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
    for (Stray& stray : strays_) note(stray.thing, stray.link);
    unsettled_ |= !strays_.empty();
}

Variant Roster::nodeOf(Thing thing, std::uint64_t id) const {
    const auto found = std::ranges::find_if(parts_, [&](const Part* part) {
        return id != 0 && part->link.id == id && part->thing() == thing;
    });
    return found != parts_.end() ? (*found)->self() : Variant();
}

Variant Roster::record() const {
    std::vector<Stray> all = strays_;
    for (const Part* part : parts_) {
        if (part->link.id == 0) continue;
        all.push_back(strayOf(*part));
        all.back().awaited = true;
    }
    Variant list = Variant::construct(Type::Array);
    for (const auto& [thing, link, node, path, pose, awaited] : all) {
        list.call("append", Variant::dictionary({{"thing", static_cast<int>(thing)},
                                                 {"id", link.id},
                                                 {"gone", link.gone},
                                                 {"unloaded", link.unloaded},
                                                 {"offset", link.offset},
                                                 {"path", path},
                                                 {"pose", pose},
                                                 {"awaited", awaited}}));
    }
    return list;
}

void Roster::reopen(const Variant& recorded) {
    std::vector<Stray> strays;
    for (const Variant& each :
         recorded.type() == Type::Nil ? std::span<Variant>() : recorded.items()) {
        const std::int64_t thing = each["thing"].integer();
        if (thing < 0 || thing > static_cast<int>(Thing::Joint))
            throw std::runtime_error("its list of nodes is damaged");
        const Link link{static_cast<std::uint64_t>(each["id"].integer()), each["gone"].truth(),
                        each["unloaded"].truth(), each["offset"].as<Vector2>()};
        strays.push_back({static_cast<Thing>(thing), link, 0, each["path"].text(),
                          each["pose"].as<Transform2D>(), each["awaited"].truth()});
    }
    strays_ = std::move(strays);
    destroyed_.clear();
    for (Part* part : parts_) {
        if (part->link.id != 0) part->setPose(part->start);
        part->link = {};
        part->failed = false;
    }
    unsettled_ = true;
}

Roster::Links Roster::links() const {
    Links all;
    for (const Part* part : parts_) all[part->objectId] = part->link;
    return all;
}

void Roster::restore(const Links& links) {
    // Ids that were given out since then will be given out again.
    strays_.clear();
    for (Part* part : parts_) {
        const auto found = links.find(part->objectId);
        if (found == links.end() && !part->link.gone) destroyed_.push_back(part->objectId);
        part->link = found != links.end() ? found->second : Link{.gone = true};
    }
}

}  // namespace scree::gd
