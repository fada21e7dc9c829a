#include "streaming/child.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include <gtest/gtest.h>

namespace scree::test {

Child::Child(int number, const std::function<void(int)>& work, const char* /*lambdaName*/)
    : process_(fork()) {
    if (process_ < 0) throw std::runtime_error("cannot fork");
    if (process_ != 0) return;
    try {
        work(number);
    } catch (const std::exception& error) {
        ADD_FAILURE() << error.what();
    }
    std::fflush(nullptr);
    _exit(testing::Test::HasFailure() ? 1 : 0);
}

bool Child::wait(bool untilEnded) {
    int outcome = -1;
    if (!outcome_ && waitpid(static_cast<pid_t>(process_), &outcome, untilEnded ? 0 : WNOHANG) != 0)
        outcome_ = outcome;
    return outcome_.has_value();
}

bool Child::wasKilled() {
    wait(true);
    const int outcome = outcome_.value_or(-1);
    if (WIFSIGNALED(outcome) && WTERMSIG(outcome) == SIGKILL) return true;
    EXPECT_EQ(outcome, 0);
    return false;
}

void killThisProcess() {
    for (;;) std::raise(SIGKILL);
}

}  // namespace scree::test
