#include <stdexcept>

#include <scree/result.hpp>

namespace scree {

void Error::raise() const {
    throw std::runtime_error(message);
}

}  // namespace scree
