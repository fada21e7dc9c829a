#pragma once

#include <optional>

#include "sandbox/play/tools.hpp"

namespace scree::sandbox {

/// One use of a tool, from a button going down until it comes up. It is one step of undo.
class Gesture {
public:
    /// It copies the settings. The document must outlive the gesture.
    static Result<Gesture> begin(Document& document, ToolSettings settings, Vec2 at, bool erasing);

    Status moveTo(Vec2 at);
    /// Call before each tick: brushes pour and heat, and a grabbed thing is pulled.
    Status hold();
    Status finish(Rect view);

    const ToolSettings& settings() const { return settings_; }
    const Path& path() const { return path_; }
    bool erasing() const { return erasing_; }
    /// Where the grabbed thing is held, if there is one.
    std::optional<Vec2> grip() const;

private:
    Gesture(Document& document, ToolSettings settings, Vec2 at, bool erasing);
    bool isStroke() const;
    Status stroke(Point from, Point to);
    Status grab();
    Status pull();

    Document* document_;
    ToolSettings settings_;
    bool erasing_;
    Change removal_;  ///< Removes what was under the pointer at the start, even if that has moved.
    Vec2 pointer_;
    Path path_;
    std::optional<BodyId> body_;
    std::optional<CharacterId> character_;
    Vec2 handle_;  ///< From the body's origin, before it is turned.
};

}  // namespace scree::sandbox
