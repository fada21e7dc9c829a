// Runs the real scree binary, in a folder of its own for each test.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <gtest/gtest.h>

namespace scree::cli {

struct Outcome {
    int status = -1;  ///< The exit status, unless a signal ended the process.
    int signal = 0;
    std::string out;
    std::string err;
};

class CommandTest : public testing::Test {
protected:
    using Arguments = std::vector<std::string>;

    /// Makes the folder, with "drop.toml" in it: 40×30 cells, where 24 of sand fall on 40 of stone.
    void SetUp() override;
    void TearDown() override;

    /// `prelude` is shell code to run first, for a limit or a redirection.
    pid_t start(const Arguments& arguments, const std::string& prelude = "") const;
    Outcome wait(pid_t process) const;
    Outcome scree(const Arguments& arguments, const std::string& prelude = "") const;
    /// Expects a silent success, and returns standard output.
    std::string succeed(const Arguments& arguments) const;
    /// Expects this exit status, and as the only output one line that has `cause` in it.
    static void expectRefusal(const Outcome& outcome, int status, const std::string& cause);

    std::filesystem::path path(const std::string& name) const;
    void write(const std::string& name, const std::string& bytes) const;
    std::string read(const std::string& name) const;
    /// The name and the content of everything in the folder, hidden files too.
    std::map<std::string, std::string> snapshot() const;

private:
    std::filesystem::path root_;
};

/// The text of the first member of this name in a JSON report, if its value has no parts.
std::string member(const std::string& json, const std::string& name);

}  // namespace scree::cli
