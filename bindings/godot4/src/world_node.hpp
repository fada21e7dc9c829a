// ScreeWorld2D: opens a world, steps it, draws it, and keeps the nodes below it in step.
#pragma once

#include "ground.hpp"
#include "picture.hpp"
#include "roster.hpp"
#include "session.hpp"

namespace scree::gd {

class WorldNode : public Instance {
public:
    /// Opens the world if need be, and brings it up to date with the nodes.
    Handles ready();
    /// Logs a failure, and does not try again until a setting changes.
    void openIfDue();
    /// Sets `gravity` and `ambient` to those of the world.
    void readSettings();
    void reload();
    void decode(const Variant& bytes);
    void step();
    int updatePicture();
    /// Puts the roster and `game_data` where a save or a commit takes them from.
    void writeGameData();
    void retune();
    void watchNode(const Variant& node) { ground_.consider(node); }
    const std::string& problem() const { return problem_; }

    void notify(int what) override;
    void changed(const std::string& name) override;
    bool shows(const std::string& property) const override;

    Roster roster{*this};
    Variant gameData;

private:
    void adopt(std::unique_ptr<Session> session);
    void enterTree();
    void exitTree();
    void physicsFrame();
    void commit(bool wait);
    void followCamera();
    void emit(const scree_event& event) const;
    /// The cells that the viewport shows.
    Rect view() const;
    Variant callable(const char* method) const;

    std::unique_ptr<Session> session_;
    bool stale_ = true;    ///< The settings describe another world than `session_`.
    std::string problem_;  ///< Why the last opening failed.
    Rect bounds_;
    std::optional<Picture> picture_;
    Ground ground_;
    std::vector<scree_rect> areas_;
    std::vector<scree_event> events_;
    double ticksDue_ = 0;
    int ticksUnsaved_ = 0;
};

/// The signal for each kind of event, in the order of scree.h.
inline constexpr std::array kEventSignals{
    "impact",       "splash",  "split",          "broke",         "exploded",
    "joint_broken", "reacted", "sensor_entered", "sensor_exited", "creaked"};
inline constexpr std::array kChunkSignals{"chunk_thawed", "chunk_generated", "chunk_frozen"};

void addWorldClass();

}  // namespace scree::gd
