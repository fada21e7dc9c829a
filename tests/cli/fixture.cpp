#include "cli/fixture.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace scree::cli {

void CommandTest::SetUp() {
    std::string pattern = std::filesystem::temp_directory_path() / "scree-cli-XXXXXX";
    ASSERT_NE(mkdtemp(pattern.data()), nullptr);
    root_ = pattern;
    std::filesystem::create_directory(root_ / "work");
    write("drop.toml", R"(
        [world]
        size = [40, 30]
        [[place]]
        material = "stone"
        rect = [0, 29, 40, 1]
        [[place]]
        material = "sand"
        rect = [10, 2, 6, 4]
    )");
}

void CommandTest::TearDown() {
    std::filesystem::remove_all(root_);
}

pid_t CommandTest::start(const Arguments& arguments, const std::string& prelude) const {
    const std::string script = "cd \"$0\"; exec >../out 2>../err\n" + prelude + "\nexec \"$@\"";
    Arguments words{"sh", "-c", script, path(""), SCREE_COMMAND};
    words.insert(words.end(), arguments.begin(), arguments.end());
    std::vector<char*> argv(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();

    // Tests that run in the background inherit an ignored SIGINT, which the command would respect.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    pid_t process = 0;
    const int error = posix_spawnp(&process, "sh", nullptr, &attributes, argv.data(), environ);
    posix_spawnattr_destroy(&attributes);
    if (error != 0) throw std::runtime_error("cannot start a shell");
    return process;
}

Outcome CommandTest::wait(pid_t process) const {
    int status = 0;
    EXPECT_EQ(waitpid(process, &status, 0), process);
    Outcome outcome{.out = read("../out"), .err = read("../err")};
    if (WIFEXITED(status)) outcome.status = WEXITSTATUS(status);
    if (WIFSIGNALED(status)) outcome.signal = WTERMSIG(status);
    return outcome;
}

Outcome CommandTest::scree(const Arguments& arguments, const std::string& prelude) const {
    return wait(start(arguments, prelude));
}

std::string CommandTest::succeed(const Arguments& arguments) const {
    const Outcome outcome = scree(arguments);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    return outcome.out;
}

void CommandTest::expectRefusal(const Outcome& outcome, int status, const std::string& cause) {
    EXPECT_EQ(outcome.status, status) << cause << " / " << outcome.err;
    EXPECT_EQ(outcome.out, "");
    EXPECT_NE(outcome.err.find(cause), std::string::npos) << cause << " / " << outcome.err;
    EXPECT_EQ(outcome.err.find('\n') + 1, outcome.err.size()) << outcome.err;
}

std::filesystem::path CommandTest::path(const std::string& name) const {
    return root_ / "work" / name;
}

void CommandTest::write(const std::string& name, const std::string& bytes) const {
    std::ofstream(path(name), std::ios::binary) << bytes;
}

std::string CommandTest::read(const std::string& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(path(name), std::ios::binary).rdbuf();
    return bytes.str();
}

std::map<std::string, std::string> CommandTest::snapshot() const {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::directory_iterator(path(""))) {
        const std::string name = entry.path().filename();
        files[name] = entry.is_regular_file() ? read(name) : "";
    }
    return files;
}

std::string member(const std::string& json, const std::string& name) {
    const std::string key = '"' + name + "\":";
    const std::size_t found = json.find(key);
    if (found == std::string::npos) throw std::runtime_error("no " + name + " in " + json);
    const std::size_t start = found + key.size();
    return json.substr(start, json.find_first_of(",}", start) - start);
}

}  // namespace scree::cli
