/* Paths and messages are UTF-8, whatever the program's code page. */
#include <stdio.h>
#include <string.h>

#include <scree/scree.h>

#include "check.h"

#ifdef _WIN32
#include <wchar.h>
#define REMOVE(name) _wremove(L"" name)
#else
#define REMOVE(name) remove(name)
#endif

#define SAVE "c_paths \u041c\u0438\u0440 \u7802 \U0001f30b.scree"

int main(void) {
    scree_world world = NULL;
    scree_world loaded = NULL;
    OK(scree_world_load_builtin("dam", NULL, &world));
    OK(scree_save(world, SAVE));
    OK(scree_world_load(SAVE, NULL, &loaded));
    CHECK(REMOVE(SAVE) == 0);
    OK(scree_world_destroy(loaded));
    CHECK(scree_world_load(SAVE, NULL, &loaded) == SCREE_REFUSED);
    CHECK(strcmp(scree_last_error(), SAVE ": cannot read: no such file or directory") == 0);
    OK(scree_world_destroy(world));
    return 0;
}
