#include "materials/digest.hpp"

#include "base/archive.hpp"
#include "materials/fields.hpp"

namespace scree {

std::vector<std::byte> digestOf(const MaterialTable& table) {
    Archive archive;
    const auto add = [&]<class T>(std::string_view inner, const auto& field, const T& value) {
        if (!field.rule.affectsTicks) return;
        archive(std::string(inner), std::string(field.key));
        if constexpr (std::is_same_v<T, std::string>) {
            archive(table.names().find(value));
        } else {
            archive(value);
        }
    };
    archive(table.size());
    for (const MaterialDef& def : table.set().materials) forEachValue(def, kMaterialFields, add);
    for (const ReactionDef& def : table.set().reactions) {
        forEachValue(def, kReactionFields, add);
        archive(*table.names().select(def.first), *table.names().select(def.second),
                table.names().find(def.firstInto), table.names().find(def.secondInto));
    }
    const std::span<const std::byte> bytes = archive.finish();
    return {bytes.begin(), bytes.end()};
}

}  // namespace scree
