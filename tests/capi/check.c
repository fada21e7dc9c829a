#include "check.h"

#include <stdio.h>
#include <stdlib.h>

void checkThat(bool holds, const char* what, const char* file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
    abort();
}
