// The nodes below a world, and which thing each stands for.
#pragma once

#include "part.hpp"

namespace scree::gd {

class Roster {
public:
    using Links = std::map<GDObjectInstanceID, Link>;

    explicit Roster(const Instance& owner) : owner_(owner) {}

    void join(Part& part);
    /// Its thing goes in the next settle(), unless the node is back by then.
    void leave(Part& part);
    /// Must follow the world's own leaving, whose parts have not left it.
    void keepLeavers();
    void retry() { unsettled_ = true; }

    /// Makes and removes things until they match the nodes.
    void settle(Handles handles);
    void push(Handles handles);
    void pull(Handles handles);
    /// Emits the parts' signals. Their handlers may change anything.
    void announce();
    void noteStreamEvent(const scree_stream_event& event);

    /// Returns nil if the thing has none.
    Variant nodeOf(Thing thing, std::uint64_t id) const;
    static void remove(scree_world world, Thing thing, std::uint64_t id);

    /// What a save needs to give each node its thing again.
    Variant record() const;
    /// Starts again with another world, and what record() gave for it, or nil.
    void reopen(const Variant& recorded);
    Links links() const;
    void restore(const Links& links);

private:
    /// A thing whose node is not in the tree.
    struct Stray {
        Thing thing;
        Link link;
        GDObjectInstanceID node = 0;
        std::string path;
        Transform2D pose;
        /// It stays until the next step, for a node with that path to claim.
        bool awaited = false;
    };

    Stray strayOf(const Part& part) const;
    void claim(Part& part);
    void make(Part& part, Handles handles);
    /// Logs what `work` throws under the part's path. Returns whether it succeeded.
    static bool attempt(const Part& part, const std::function<void()>& work);

    const Instance& owner_;
    std::vector<Part*> parts_;  ///< Parents come before their children.
    std::vector<Stray> strays_;
    std::vector<GDObjectInstanceID> destroyed_;
    bool unsettled_ = false;
};

}  // namespace scree::gd
