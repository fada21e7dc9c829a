// The tables of a store (docs/streaming.md). Calls throw std::runtime_error.
#pragma once

#include "streaming/store/database.hpp"

namespace scree::store {

/// Throws unless it is a store of this format, or is blank and `mayBeBlank`. Returns whether it is
/// blank.
bool identify(Database& database, bool mayBeBlank);

/// Every transaction that writes begins with this.
void beginWriting(Database& database);

void createTables(Database& database);
/// Forgets what was written but never committed.
void dropStaged(Database& database);
void commitStaged(Database& database);

}  // namespace scree::store
