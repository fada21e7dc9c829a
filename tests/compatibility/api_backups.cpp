// A game that backs up its store, which later releases must keep compiling and working.
#include <exception>
#include <iostream>

#include <scree/streaming.hpp>

int main() try {
    std::filesystem::remove("api_backups.screedb");
    scree::Stream stream = *scree::Stream::open("api_backups.screedb", {});
    stream.step().check();
    stream.commit().check();
    scree::backUpStore("api_backups.screedb", "api_backups.copy.screedb").check();
    return scree::inspectStore("api_backups.copy.screedb")->tick == 1 ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
