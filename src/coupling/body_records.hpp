// Bodies and joints as a save holds them (docs/save-format.md).
#pragma once

#include "base/bytes.hpp"
#include "coupling/bodies.hpp"

namespace scree {

void writeBody(const Body& body, const Bodies& bodies, ByteWriter& out);
/// What writeBody() leaves out of a held body.
void writeHold(const Body& body, ByteWriter& out);
void readHold(ByteReader& in, Bodies& bodies);
void writeJoint(const Joint& joint, ByteWriter& out);

// These throw MalformedData. The grid, the last ids, and a joint's bodies must have been read.

void readBody(ByteReader& in, Bodies& bodies, const Grid& grid);
void readJoint(ByteReader& in, Bodies& bodies);

}  // namespace scree
