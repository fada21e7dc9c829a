// The nodes below a world, and which thing each stands for.
#pragma once

#include "part.hpp"

namespace scree::gd {

class Roster {
public:
    /// A thing, and what is known of its node.
    struct Entry {
        Thing thing;
        Link link;
        GDObjectInstanceID node = 0;
        std::string path;
        Transform2D pose;
        /// The scene that the node came in, and the path of that scene's root.
        std::string scene;
        std::string root;
        bool awaited = false;  ///< A node with that path may claim it.
    };

    explicit Roster(const Instance& owner) : owner_(owner) {}

    void join(Part& part);
    /// Its thing goes when the node is freed, or in the next tick, unless the node is back by then.
    void leave(Part& part);
    /// Must follow the world's own leaving, whose parts have not left it.
    void keepLeavers();
    void retry() { unsettled_ = true; }

    /// Makes and removes things until they match the nodes.
    void settle(Handles handles);
    /// Stops waiting for nodes that have not come, and tries again those that wait.
    void beginTick(Handles handles);
    void push(Handles handles);
    void pull(Handles handles);
    /// Emits the parts' signals.
    void announce();
    void noteStreamEvent(const scree_stream_event& event);

    /// Returns nil if the thing has none.
    Variant nodeOf(Thing thing, std::uint64_t id) const;
    static void remove(scree_world world, Thing thing, std::uint64_t id);
    /// As ScreeWorld2D.get_awaited_nodes() gives them.
    Variant awaited() const;

    std::vector<Entry> entries() const;
    void restore(std::vector<Entry> entries, Handles handles);
    /// What a save needs to give each node its thing again.
    Variant record() const;
    /// Starts again with another world, and what record() gave for it, or nil.
    void reopen(const Variant& recorded);

private:
    Entry entryOf(const Part& part) const;
    void claim(Part& part, Handles handles);
    static void make(Part& part, Handles handles);
    std::vector<GDObjectInstanceID> idsOf(const std::function<bool(const Part&)>& wanted) const;
    /// Moving a node may run a script, which may add or free others. So each is looked up in its
    /// turn. What `work` throws is logged under the node's path.
    void forEach(const std::vector<GDObjectInstanceID>& ids,
                 const std::function<void(Part&)>& work) const;

    const Instance& owner_;
    std::vector<Part*> parts_;   ///< Parents come before their children.
    std::vector<Entry> strays_;  ///< The things whose nodes are not in the tree.
    std::vector<GDObjectInstanceID> destroyed_;
    bool unsettled_ = false;
};

}  // namespace scree::gd
