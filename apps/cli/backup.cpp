#include "cli/backup.hpp"

#include <scree/streaming.hpp>

#include "base/os.hpp"
#include "cli/console.hpp"

namespace scree::cli {

Status backUp(const BackupOptions& options) {
    if (Status status = backUpStore(os::pathOf(options.store), os::pathOf(options.backup));
        !status || !options.json)
        return status;
    return print(formatJson({{"store", options.store}, {"backup", options.backup}}));
}

}  // namespace scree::cli
