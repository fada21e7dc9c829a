// A journal that Scree 0.1 or another program has left does not say which file it is for. So it is
// applied in memory, and the records before and after are compared.
#pragma once

#include "base/os.hpp"

namespace scree::store {

enum class Verdict : std::uint8_t { Needed, NotNeeded, Unclear };

/// Reads all of both files, and changes neither.
Verdict tryJournal(const os::File& store, const os::File& journal);

}  // namespace scree::store
