// A short game in a store, and the means to kill it at any write.
#pragma once

#include <set>

#include "streaming/child.hpp"
#include "streaming/disk.hpp"
#include "streaming/support.hpp"

namespace scree::test {

class Crashes : public InScratchFolder {
protected:
    static constexpr const char* kStore = "w.screedb";
    static constexpr const char* kItsJournal = "w.screedb-journal";

    /// It is small and has few materials, so that it opens quickly.
    static StreamDef gameDef(std::uint64_t seed = 1);
    static Walk openGame(const std::filesystem::path& file = kStore, std::uint64_t seed = 1);
    /// Changes a few chunks, in a way that depends only on the world.
    static void play(Walk& walk);
    static void playAndCommit(Walk& walk, int rounds = 1);
    /// Of a new game after so many rounds.
    static std::uint64_t hashAfter(int rounds, std::uint64_t seed = 1);
    /// Opens a store, and expects it to be free of damage.
    static std::uint64_t hashOf(const std::filesystem::path& file);

    static std::string bytesOf(const std::filesystem::path& file);
    static std::set<std::string> filesHere();
    static void emptyFolder();

    /// Runs `child` in a process of its own, which is killed at the write with this number after
    /// its call of arm(). Returns false if it ends before that.
    bool killedAt(int write, const std::function<void()>& child);
    void arm() { disk.failsFrom = disk.writes + fatalWrite; }
    /// Kills a new game in its third commit.
    bool thirdCommitKilledAt(int write);
    /// Leaves a store that cannot do without its journal.
    void crashHalfWay();

    FaultyDisk disk;
    int fatalWrite = 0;  ///< In a child of killedAt().
};

}  // namespace scree::test
