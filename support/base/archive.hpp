// Describes a record once, for saving, loading, hashing, recording and parking:
//
//     void transfer(Archive& archive, Spring& spring) {
//         archive.fields<Spring>(spring.id, within(spring.rate, 0, 100), derived(spring.cache),
//                                added("spring.damping", spring.damping));
//     }
//
// An archive that saves reads the fields, and one that loads writes them. docs/save-format.md gives
// the bytes.
#pragma once

#include <cmath>
#include <concepts>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "base/assert.hpp"
#include "base/bytes.hpp"
#include "base/field_count.hpp"

namespace scree {

class Archive {
public:
    /// An archive that saves.
    Archive() = default;
    /// An archive that loads the bytes from another's finish(). Bad bytes throw MalformedData.
    explicit Archive(std::span<const std::byte> bytes);
    /// An archive that loads from the start of a longer stream, and finds no added fields.
    explicit Archive(ByteReader stream) : loads_(true), stream_{{}, stream} {}

    bool loads() const { return loads_; }

    /// Transfers each argument in turn. One may be a number, an optional, a list or a variant, a
    /// record that has a `transfer`, or a function that does the transferring itself.
    template <class... Field>
    void operator()(Field&&... all) {
        (visit(all), ...);
    }

    /// Transfers all the fields of a struct, in the order of the file. It fails to compile if one
    /// is left out. For a derived struct, list its base too: `fields<Derived, Base>`.
    template <class... Struct, class... Field>
    void fields(Field&&... all) {
        static_assert(sizeof...(Field) == (countFields<Struct>() + ...) + 1 - sizeof...(Struct),
                      "each field must be transferred, or be marked as derived()");
        (visit(all), ...);
    }

    /// Transfers `count` values, whose number is not stored.
    template <class Vector>
    void array(Vector& values, std::uint64_t count) {
        using Item = typename Vector::value_type;
        if (!loads_) return stream_.out.putAll(std::span<const Item>(values));
        const std::span<const std::byte> bytes = stream_.in.take(count, sizeof(Item));
        values.resize(bytes.size() / sizeof(Item));
        if (count > 0) std::memcpy(values.data(), bytes.data(), bytes.size());
    }

    /// Saves bytes that are no record, such as text or whole sections.
    void saveRaw(std::span<const std::byte> bytes) { stream_.out.putAll(bytes); }

    /// Transfers a count, and then each item through `transferItem(item)`.
    template <class Vector, class TransferItem>
    void list(Vector& items, const TransferItem& transferItem) {
        const std::uint64_t count = countOf(items);
        if (loads_) items.clear();
        // A loaded list grows item by item, so that a false count takes no memory.
        for (std::size_t index = 0; index < count; ++index)
            transferItem(loads_ ? items.emplace_back() : items[index]);
    }

    /// Transfers the size of a container, and returns the stored size.
    std::uint64_t countOf(const auto& container) {
        std::uint64_t count = container.size();
        visit(count);
        return count;
    }

    /// While loading, throws MalformedData with `fault` unless `holds`.
    void require(bool holds, const char* fault) const {
        if (loads_) scree::require(holds, fault);
    }

    /// See added().
    template <class Field>
    void addedField(std::string_view name, Field& field) {
        if (loads_ && !added_.contains(name)) return;
        Stream& own = added_[std::string(name)];
        std::swap(stream_, own);
        visit(field);
        std::swap(stream_, own);
    }
    bool hasAddedFields() const { return !added_.empty(); }

    /// Ends a transfer. When saving, returns the bytes, which are valid until clear(). When
    /// loading, checks that every byte has been read.
    std::span<const std::byte> finish();
    /// Starts saving afresh.
    void clear();
    /// What a loading archive has not yet read.
    ByteReader rest() const { return stream_.in; }

private:
    struct Stream {
        ByteWriter out;
        ByteReader in;
    };

    template <class Field>
    void visit(Field& field) {
        if constexpr (std::invocable<Field&, Archive&>) {
            field(*this);
        } else if constexpr (std::invocable<Field&>) {
            field();
        } else if constexpr (std::is_const_v<Field>) {
            // Saving writes to no field, so it can share its code with loading.
            SCREE_ASSERT(!loads_);
            visit(const_cast<std::remove_const_t<Field>&>(field));
        } else if constexpr (requires { transfer(*this, field); }) {
            transfer(*this, field);
        } else if constexpr (std::is_same_v<Field, bool>) {
            loads_ ? void(field = stream_.in.get<std::uint8_t>() != 0) : stream_.out.put(field);
        } else if constexpr (Packed<Field>) {
            loads_ ? void(field = stream_.in.get<Field>()) : stream_.out.put(field);
        } else if constexpr (requires { std::tuple_size<Field>::value; }) {
            for (auto& item : field) visit(item);
        } else if constexpr (Packed<typename Field::value_type>) {
            array(field, countOf(field));
        } else {
            list(field, [&](auto& item) { visit(item); });
        }
    }

    bool loads_ = false;
    Stream stream_;
    /// The values of each added field, in the order in which the records come.
    std::map<std::string, Stream, std::less<>> added_;
};

/// A flag, and then the value. An optional that is not set stores a default value.
template <class T>
void transfer(Archive& archive, std::optional<T>& optional) {
    bool present = optional.has_value();
    T value = optional.value_or(T{});
    archive(present, value);
    if (archive.loads()) optional = present ? std::optional(value) : std::nullopt;
}

template <class... T>
void transfer(Archive& archive, std::variant<T...>& variant) {
    auto index = static_cast<std::uint8_t>(variant.index());
    archive(index);
    archive.require(index < sizeof...(T), "a shape or an edit is of an unknown kind");
    std::uint8_t next = 0;
    if (archive.loads()) ((next++ == index ? void(variant = T{}) : void()), ...);
    std::visit([&](auto& chosen) { archive(chosen); }, variant);
}

// These wrap a field for Archive::fields().

/// A field that is not stored, because it follows from the others or lasts for only one tick.
inline auto derived(const auto& /*field*/) {
    return [] {};
}

/// A field that earlier versions did not have. Where data lacks it, it keeps the value that it was
/// constructed with, so it needs no new format and no migration. `name` must be unique for ever.
template <class Field>
auto added(std::string_view name, Field&& field) {
    return [name, &field](Archive& archive) { archive.addedField(name, field); };
}

inline constexpr const char* kOutOfRange = "a value is out of range";

/// A number that is refused if it is out of range, or is NaN.
template <class Number>
auto within(Number& value, double least, double most) {
    return [&value, least, most](Archive& archive) {
        archive(value);
        const auto number = static_cast<double>(value);
        archive.require(number >= least && number <= most, kOutOfRange);
    };
}

/// A number, a point or a vector whose size along each axis is at most `most`.
template <class Value>
auto upTo(Value& value, double most) {
    return [&value, most](Archive& archive) {
        if constexpr (std::is_arithmetic_v<Value>) {
            archive(within(value, -most, most));
        } else {
            archive(within(value.x, -most, most), within(value.y, -most, most));
        }
    };
}

/// More than any position, angle, impulse or torque of a real run.
inline constexpr double kHuge = 1e24;
/// No run gives out more ids, and counting on from here cannot overflow.
inline constexpr double kMostIds = 0x1p62;

}  // namespace scree
