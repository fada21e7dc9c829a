/* A backup of a store that is open. */
#include <stdio.h>
#include <string.h>

#include <scree/scree.h>

#include "check.h"

static scree_stream openStore(const char* file) {
    const scree_stream_def def = {sizeof def, file};
    scree_stream stream = NULL;
    OK(scree_stream_open(&def, &stream));
    return stream;
}

int main(void) {
    const char* const file = "c_backup.screedb";
    const char* const backup = "c_backup.copy.screedb";
    const void* data = NULL;
    size_t count = 0;
    remove(file);
    scree_stream stream = openStore(file);
    OK(scree_stream_set_game_data(stream, "gold", 5));
    OK(scree_stream_commit(stream, true));
    OK(scree_stream_set_game_data(stream, "lead", 5));
    OK(scree_back_up_store(file, backup));
    CHECK(scree_back_up_store(file, file) == SCREE_REFUSED);
    CHECK(scree_back_up_store(file, NULL) == SCREE_NULL_POINTER);
    CHECK(strcmp(scree_last_error(), "backup is null") == 0);
    OK(scree_stream_close(stream));

    stream = openStore(backup);
    OK(scree_stream_get_game_data(stream, &data, &count));
    CHECK(count == 5 && strcmp(data, "gold") == 0);
    OK(scree_stream_close(stream));
    return remove(file) != 0 || remove(backup) != 0;
}
