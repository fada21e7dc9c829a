#pragma once

#include <cassert>

/// States a contract between parts of Scree. It is checked in the debug and sanitizer builds.
/// What a game or a file can get wrong is never asserted: that gets an Error.
#define SCREE_ASSERT(...) assert((__VA_ARGS__))
