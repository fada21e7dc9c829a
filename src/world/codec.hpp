// The public structs as bytes, field by field in the order declared (docs/save-format.md).
// Scheduled edits and recorded calls use it. What is decoded is not yet validated.
#pragma once

#include <tuple>
#include <variant>

#include <scree/world.hpp>

#include "base/bytes.hpp"

namespace scree {
namespace codec {

/// A struct that gains a field no longer compiles here, which is the cue for a new format version.
template <class T>
inline constexpr int kFields = 0;
// clang-format off
template <> inline constexpr int kFields<Stencil> = 3;
template <> inline constexpr int kFields<PlaceDef> = 5;
template <> inline constexpr int kFields<DigDef> = 3;
template <> inline constexpr int kFields<ParticleDef> = 4;
template <> inline constexpr int kFields<FlowDef> = 5;
template <> inline constexpr int kFields<BodyDef> = 9;
template <> inline constexpr int kFields<Motor> = 2;
template <> inline constexpr int kFields<JointDef> = 9;
template <> inline constexpr int kFields<ExplosionDef> = 7;
template <> inline constexpr int kFields<CharacterDef> = 9;
template <> inline constexpr int kFields<Steering> = 2;
// clang-format on

template <class T>
auto fieldsOf(T& value) {
    constexpr int kCount = kFields<std::remove_const_t<T>>;
    if constexpr (kCount == 2) {
        auto& [a, b] = value;
        return std::tie(a, b);
    } else if constexpr (kCount == 3) {
        auto& [a, b, c] = value;
        return std::tie(a, b, c);
    } else if constexpr (kCount == 4) {
        auto& [a, b, c, d] = value;
        return std::tie(a, b, c, d);
    } else if constexpr (kCount == 5) {
        auto& [a, b, c, d, e] = value;
        return std::tie(a, b, c, d, e);
    } else if constexpr (kCount == 7) {
        auto& [a, b, c, d, e, f, g] = value;
        return std::tie(a, b, c, d, e, f, g);
    } else if constexpr (kCount == 9) {
        auto& [a, b, c, d, e, f, g, h, i] = value;
        return std::tie(a, b, c, d, e, f, g, h, i);
    }
}

template <class T, template <class...> class Template>
inline constexpr bool kIs = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool kIs<Template<Arguments...>, Template> = true;

}  // namespace codec

template <class T>
void encode(ByteWriter& out, const T& value) {
    if constexpr (codec::kFields < T >> 0) {
        std::apply([&](const auto&... fields) { (encode(out, fields), ...); },
                   codec::fieldsOf(value));
    } else if constexpr (codec::kIs<T, std::variant>) {
        out.put(static_cast<std::uint8_t>(value.index()));
        std::visit([&](const auto& held) { encode(out, held); }, value);
    } else if constexpr (codec::kIs<T, std::optional>) {
        out.putOptional(value);
    } else if constexpr (codec::kIs<T, std::vector>) {
        out.putList(value);
    } else if constexpr (std::is_same_v<T, std::string>) {
        out.putText(value);
    } else {
        out.put(value);
    }
}

/// Throws MalformedData.
template <class T>
T decode(ByteReader& in) {
    if constexpr (codec::kFields < T >> 0) {
        T value;
        std::apply([&]<class... Field>(Field&... fields) { ((fields = decode<Field>(in)), ...); },
                   codec::fieldsOf(value));
        return value;
    } else if constexpr (codec::kIs<T, std::variant>) {
        const std::size_t kind = in.get<std::uint8_t>();
        require(kind < std::variant_size_v<T>, "a shape or an edit is of an unknown kind");
        T value;
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            ((kind == Index ? void(value = decode<std::variant_alternative_t<Index, T>>(in))
                            : void()),
             ...);
        }
        (std::make_index_sequence<std::variant_size_v<T>>());
        return value;
    } else if constexpr (codec::kIs<T, std::optional>) {
        return in.getOptional<typename T::value_type>();
    } else if constexpr (codec::kIs<T, std::vector>) {
        return in.getList<typename T::value_type>();
    } else if constexpr (std::is_same_v<T, std::string>) {
        return in.getText();
    } else if constexpr (std::is_same_v<T, bool>) {
        return in.getFlag();
    } else {
        return in.get<T>();
    }
}

}  // namespace scree
