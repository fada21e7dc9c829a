// Finds the cells that a path might meet, chunk by chunk and row by row. It may try too many, since
// the rules of contact.hpp decide, but never too few.
#pragma once

#include "casts/contact.hpp"

namespace scree {

/// The first contact with a cell or, if edges stop it, with the world's edge.
std::optional<Contact> firstContact(const Path& path, CastObstacles& obstacles);

}  // namespace scree
