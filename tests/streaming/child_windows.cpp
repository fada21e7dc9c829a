#include "streaming/child.hpp"

#include <windows.h>

#include <filesystem>
#include <string>

#include <gtest/gtest.h>

namespace scree::test {
namespace {

namespace fs = std::filesystem;

constexpr UINT kKilled = 137;
/// A child whose test ends without meeting its lambda must not seem to have passed.
constexpr UINT kPassed = 100;

std::wstring variable(const wchar_t* name) {
    const wchar_t* value = _wgetenv(name);
    return value != nullptr ? value : L"";
}

/// A child that is killed cannot remove its own scratch folder, so that is made in here.
fs::path childsTemporaryFolder() {
    return fs::current_path() += "-child";
}

[[noreturn]] void endWith(UINT code) {
    for (;;) TerminateProcess(GetCurrentProcess(), code);
}

[[noreturn]] void runAsChild(const std::function<void(int)>& work) {
    try {
        fs::current_path(variable(L"SCREE_CHILD_FOLDER"));
        work(std::stoi(variable(L"SCREE_CHILD_NUMBER")));
    } catch (const std::exception& error) {
        ADD_FAILURE() << error.what();
    }
    std::fflush(nullptr);
    endWith(testing::Test::HasFailure() ? 1 : kPassed);
}

}  // namespace

Child::Child(int number, const std::function<void(int)>& work, const char* lambdaName) {
    const fs::path lambda = lambdaName != nullptr ? lambdaName : work.target_type().name();
    if (variable(L"SCREE_CHILD_LAMBDA") == lambda.native()) runAsChild(work);

    fs::create_directory(childsTemporaryFolder());
    const std::pair<std::wstring, std::wstring> settings[] = {
        {L"SCREE_CHILD_LAMBDA", lambda.native()},
        {L"SCREE_CHILD_FOLDER", fs::current_path().native()},
        {L"SCREE_CHILD_NUMBER", std::to_wstring(number)},
        {L"TMP", childsTemporaryFolder().native()}};
    // The C library keeps its own copy, so variable() goes on giving this process's values.
    for (const auto& [name, value] : settings) SetEnvironmentVariableW(name.c_str(), value.c_str());

    const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
    std::string command = std::string("child --gtest_brief=1 --gtest_filter=") +
                          test.test_suite_name() + "." + test.name();
    char program[MAX_PATH];
    GetModuleFileNameA(nullptr, program, MAX_PATH);
    STARTUPINFOA start{.cb = sizeof start};
    PROCESS_INFORMATION made{};
    const BOOL started = CreateProcessA(program, command.data(), nullptr, nullptr, TRUE, 0, nullptr,
                                        nullptr, &start, &made);
    for (const auto& [name, value] : settings)
        SetEnvironmentVariableW(name.c_str(), _wgetenv(name.c_str()));
    if (started == 0) throw std::runtime_error("cannot start a child");
    CloseHandle(made.hThread);
    process_ = reinterpret_cast<std::intptr_t>(made.hProcess);
}

bool Child::wait(bool untilEnded) {
    const auto process = reinterpret_cast<HANDLE>(process_);
    if (!outcome_ && WaitForSingleObject(process, untilEnded ? INFINITE : 0) != WAIT_TIMEOUT) {
        DWORD code = 1;
        GetExitCodeProcess(process, &code);
        CloseHandle(process);
        outcome_ = static_cast<int>(code);
        fs::remove_all(childsTemporaryFolder());
    }
    return outcome_.has_value();
}

bool Child::wasKilled() {
    wait(true);
    if (outcome_ == static_cast<int>(kKilled)) return true;
    EXPECT_EQ(outcome_, static_cast<int>(kPassed));
    return false;
}

void killThisProcess() {
    endWith(kKilled);
}

}  // namespace scree::test
