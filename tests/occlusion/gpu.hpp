// Runs a vertex shader once for each of a list of inputs, through EGL with no window.
#pragma once

#include <array>
#include <string>
#include <vector>

#include <scree/occlusion.hpp>

namespace scree::occlusion::test {

using Vec4 = std::array<float, 4>;

/// Each method throws if there is no GL, or if GL reports an error.
class Gpu {
public:
    using Input = std::array<Vec4, 2>;   ///< The shader's attributes 0 and 1.
    using Output = std::array<Vec4, 3>;  ///< Its outputs `first`, `second` and `third`.

    Gpu();
    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;
    ~Gpu();

    std::string renderer() const { return renderer_; }

    /// `version` is a GLSL version, such as "330 core".
    void useShader(const std::string& version, const std::string& source);
    /// The texture goes to the shader's sampler.
    std::vector<Output> run(const MapTexture& texture, const std::vector<Input>& inputs) const;

private:
    void* display_ = nullptr;
    void* context_ = nullptr;
    unsigned program_ = 0;
    std::string renderer_;
};

}  // namespace scree::occlusion::test
