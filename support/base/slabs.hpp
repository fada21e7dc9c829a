// A slab allocator: it keeps objects of one type side by side, so that a walk over them is cached.
#pragma once

#include <array>
#include <list>
#include <memory>
#include <optional>
#include <utility>

#include "base/bits.hpp"
#include "base/recycled.hpp"

namespace scree {

/// It must outlive its objects. An object never moves, and a slab is freed with its last object.
template <class T>
class Slabs {
    /// Neighbours would hide a use after free from AddressSanitizer.
    static constexpr int kPlaces = recycled::kEnabled ? 32 : 1;
    static constexpr Bits kAllPlaces = bitRange(0, kPlaces);

    struct Slab {
        Bits taken = 0;
        std::array<std::optional<T>, kPlaces> places;
    };
    using List = std::list<Slab, recycled::Allocator<Slab>>;

    struct Vacate {
        List* slabs;
        typename List::iterator slab;
        int place;

        void operator()(T* /*object*/) const {
            slab->places[place].reset();
            slab->taken &= ~bit(place);
            slabs->splice(slabs->begin(), *slabs, slab);
            if (slab->taken == 0) slabs->pop_front();
        }
    };

public:
    using Owner = std::unique_ptr<T, Vacate>;

    Slabs() = default;
    Slabs(const Slabs&) = delete;
    Slabs& operator=(const Slabs&) = delete;

    template <class... Arguments>
    Owner make(Arguments&&... arguments) {
        if (slabs_.empty() || slabs_.front().taken == kAllPlaces) slabs_.emplace_front();
        const auto slab = slabs_.begin();
        const int place = std::countr_one(slab->taken);
        T& made = slab->places[place].emplace(std::forward<Arguments>(arguments)...);
        slab->taken |= bit(place);
        if (slab->taken == kAllPlaces) slabs_.splice(slabs_.end(), slabs_, slab);
        return {&made, {&slabs_, slab, place}};
    }

private:
    List slabs_;  ///< The full ones come last.
};

}  // namespace scree
