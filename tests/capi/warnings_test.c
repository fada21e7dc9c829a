/* Warnings reach a handler, and do not fail the call. */
#include <string.h>

#include <scree/scree.h>

#include "check.h"

static void count(void* user, const char* warning) {
    CHECK(strstr(warning, "materials:2: warning: 'immovable' cannot act") == warning);
    ++*(int*)user;
}

int main(void) {
    const char* const text = "[materials.sand]\nimmovable = true";
    scree_materials set = NULL;
    int heard = 0;
    OK(scree_materials_create(true, &set));
    scree_on_warning(count, &heard);
    OK(scree_materials_parse(set, text));
    CHECK(heard == 1);
    scree_on_warning(NULL, NULL);
    OK(scree_materials_parse(set, text));
    CHECK(heard == 1);
    OK(scree_materials_destroy(set));
    return 0;
}
