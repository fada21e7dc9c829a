// Converts between Godot's values and the C API's, by the tables of api.hpp.
#pragma once

#include "api.hpp"
#include "common.hpp"

namespace scree::gd {

/// Either may be null.
struct Handles {
    scree_world world = nullptr;
    scree_stream stream = nullptr;
};

const CCall& findCall(std::string_view name);

/// Makes a call with Godot's values. Returns its output, or true if it has none.
Variant perform(const CCall& call, Handles handles, Arguments arguments);

template <class... Given>
Variant perform(std::string_view name, Handles handles, const Given&... given) {
    const std::array<Variant, sizeof...(Given)> arguments{Variant(given)...};
    return perform(findCall(name), handles, arguments);
}

/// The same Dictionary that list_events() gives for it.
Variant describeEvent(const scree_event& event);

/// The signature and the help of the method that stands for a call, without its `run`.
godot::Method declare(const CCall& call);

}  // namespace scree::gd
