// A game in C++11 that uses the C API, and fails if Scree has raised its standard.
#include <scree/scree.h>

int main() {
    return __cplusplus == 201103L && scree_version() == SCREE_VERSION ? 0 : 1;
}
