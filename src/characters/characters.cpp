#include "characters/characters.hpp"

namespace scree {

Characters::Characters(const WorldDef&, const std::uint64_t&, Grid&, AwakeList&, Coupling&) {}
void Characters::step() {}
void Characters::disturb(Rect) {}
bool Characters::atRest() const {
    return true;
}
void Characters::findPresses(Rect, std::vector<Press>&) const {}
void Characters::takeChangedPresses(std::vector<Point>&) {}
void Characters::write(ByteWriter&) const {}
void Characters::read(ByteReader&) {}

}  // namespace scree
