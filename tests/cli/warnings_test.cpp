#include <gmock/gmock.h>

#include "cli/fixture.hpp"

namespace scree::cli {
namespace {

using WarningCommand = CommandTest;

TEST_F(WarningCommand, GoesToStandardErrorAndTheCommandSucceeds) {
    write("m.toml", "[materials.sand]\nimmovable = true\n");
    write("a.toml", "include = 'm.toml'\nworld.size = [8, 8]\n");
    write("s.toml", "[[emitter]]\nrestitution = 1\nrate = 9\n");
    for (const Arguments& arguments : std::vector<Arguments>{
             {"run", "a.toml", "--ticks", "1"}, {"materials", "m.toml"}, {"occlude", "s.toml"}}) {
        const Outcome outcome = scree(arguments);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.err, testing::MatchesRegex("scree: [ms].toml:2: warning: [^\n]*\n"));
    }
}

}  // namespace
}  // namespace scree::cli
