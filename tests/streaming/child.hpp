// A part of a test that runs in a process of its own, so that it can be killed.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

namespace scree::test {

/// Windows cannot fork. There the child runs the test again in a folder of its own until it first
/// meets this lambda, and then runs that in the parent's folder. So `work` may depend on `number`,
/// but on nothing else that differs from one of its children to the next.
class Child {
public:
    /// `lambdaName` is for work that only wraps the lambda which tells it from others.
    Child(int number, const std::function<void(int)>& work, const char* lambdaName = nullptr);

    bool runs() { return !wait(false); }
    /// Waits for it, and expects that it has passed unless it was killed.
    bool wasKilled();

private:
    /// Returns whether it has ended.
    bool wait(bool untilEnded);

    std::intptr_t process_;
    std::optional<int> outcome_;
};

/// Nothing is unwound, flushed or closed.
[[noreturn]] void killThisProcess();

}  // namespace scree::test
