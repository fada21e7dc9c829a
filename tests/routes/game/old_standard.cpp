// A game in C++11 that uses the C API, and must keep its own standard.
#include <scree/scree.h>

static_assert(__cplusplus == 201103L, "Scree raised the game's C++ standard");

int main() {
    return scree_version() == SCREE_VERSION ? 0 : 1;
}
