// Prints the showcase's hash after some ticks, as `scree run` reports it. It insists on being built
// with -ffast-math, whose start-up code makes the CPU flush denormals to zero.
#include <exception>
#include <iomanip>
#include <iostream>
#include <limits>

#include <scree/files.hpp>

int main(int argc, char** argv) try {
    volatile double tiny = std::numeric_limits<double>::min();
    tiny = tiny / 4;
    if (tiny != 0) return 1;
    auto world = scree::loadBuiltinScene("showcase");
    if (!world || argc != 2) return 1;
    for (int ticks = std::stoi(argv[1]); ticks > 0; --ticks) world->step();
    std::cout << std::hex << std::setfill('0') << std::setw(16) << world->hash() << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
