// Counts a struct's fields by how many initialisers it accepts, as Boost.PFR does.
#pragma once

#include <cstddef>

namespace scree {

/// Converts to the type of any field.
struct AnyField {
    template <class T>
    operator T() const;
};

/// A base class counts as one field.
template <class Struct, class... Fields>
constexpr std::size_t countFields() {
    if constexpr (requires { Struct{Fields{}..., AnyField{}}; }) {
        return countFields<Struct, Fields..., AnyField>();
    } else {
        return sizeof...(Fields);
    }
}

}  // namespace scree
