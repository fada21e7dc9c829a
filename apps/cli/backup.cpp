#include "cli/backup.hpp"

#include <scree/streaming.hpp>

#include "base/os.hpp"
#include "cli/console.hpp"
#include "cli/json.hpp"

namespace scree::cli {

Status backUp(const BackupOptions& options) {
    if (Status status = backUpStore(os::pathOf(options.store), os::pathOf(options.backup));
        !status || !options.json)
        return status;
    return print(json::object({{"store", json::string(options.store)},
                               {"backup", json::string(options.backup)}}) +
                 "\n");
}

}  // namespace scree::cli
