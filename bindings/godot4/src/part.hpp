// A node that stands for a thing in the ScreeWorld2D above it.
#pragma once

#include "marshal.hpp"

namespace scree::gd {

class WorldNode;

enum class Thing : std::uint8_t { Body, Character, Flow, Sensor, Joint };

/// What ties a node to its thing. Saves and snapshots keep it.
struct Link {
    std::uint64_t id = 0;  ///< 0 until the thing is made.
    bool gone = false;
    bool unloaded = false;
    Vector2 offset;  ///< Where the node lies from a body's origin, in the body's frame.
};

class Part : public Instance {
public:
    /// Adds the members that all such classes have.
    static Class& addShared(Class& own);

    virtual Thing thing() const = 0;
    /// Returns its id, or 0 if it must wait.
    virtual std::uint64_t make(Handles handles) = 0;
    /// Tells the world what the game has done to the node.
    virtual void push(Handles handles) = 0;
    /// Moves the node to the thing, as its last act. Returns false if that no longer exists.
    virtual bool pull(Handles handles) = 0;
    /// Follows a change of `link` to a thing that the node has not made.
    virtual void relink(Handles /*handles*/) {}
    /// Hides what the world draws, or has drawn, in the node's place.
    virtual void conceal() {}
    /// Emits its signals, after all nodes have followed a step. A handler may free it.
    virtual void announce() {}

    void notify(int what) override;
    void changed(const std::string& name) override;

    bool present() const { return link.id != 0 && !link.gone && !link.unloaded; }
    /// Its transform in cells.
    Transform2D pose() const;
    /// It may run a script, which may free the node.
    void setPose(const Transform2D& pose);
    /// If the game has moved the node of an unloaded body or character, puts it back and throws.
    void refuseMove();

    WorldNode* world = nullptr;
    Link link;
    Transform2D start;    ///< Its pose before it had a thing.
    bool failed = false;  ///< Making it has failed, and no setting has changed since.

protected:
    /// Makes a call about the thing, whose id comes first. It gives `otherwise` while the thing is
    /// not present, since a game cannot know in which tick that ends.
    template <class... Given>
    Variant ask(const Variant& otherwise, std::string_view call, const Given&... given) {
        const Handles handles = ready();
        if (present() && moved()) push(handles);
        return present() ? perform(call, handles, link.id, given...) : otherwise;
    }
    /// Replaces the thing by one with the node's settings of now.
    void remake(Handles handles);
    /// Whether the game has moved the node since setPose().
    bool moved() const;
    void acceptMove() { written_ = pose(); }
    /// From the settings collision_layer and collision_mask.
    Variant filter() const;
    static Class& addFilter(Class& own);
    /// The cells of a box of the setting `size`, round the node.
    Rect box() const;
    void outlineBox(godot::Rect2 box, godot::Color color) const;
    Handles ready() const;

private:
    /// Draws what the editor shows.
    virtual void outline() {}
    /// Gives a changed setting to a thing that is present.
    virtual void apply(Handles handles, const std::string& name) = 0;

    Transform2D written_;  ///< The pose that setPose() was last given.
};

void addBodyClass();
void addCharacterClass();
void addJointClass();
void addSourceClass();
void addSensorClass();

}  // namespace scree::gd
