#include "imaging/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace scree::imaging {
namespace {

constexpr std::array kChannels{&Color::r, &Color::g, &Color::b};

struct Cluster {
    std::span<Sample> samples;
    std::array<double, 3> mean{};
    std::array<double, 3> error{};  ///< The sum of squared distances from the mean.

    double totalError() const { return error[0] + error[1] + error[2]; }
};

Cluster measure(std::span<Sample> samples) {
    std::array<std::int64_t, 3> sums{};
    std::array<std::int64_t, 3> squares{};
    for (const Sample& sample : samples) {
        for (int c = 0; c < 3; ++c) {
            const int value = sample.color.*kChannels[c];
            sums[c] += value;
            squares[c] += value * value;
        }
    }
    Cluster cluster{samples};
    for (int c = 0; c < 3; ++c) {
        const auto sum = static_cast<double>(sums[c]);
        cluster.mean[c] = sum / static_cast<double>(samples.size());
        cluster.error[c] = static_cast<double>(squares[c]) - sum * cluster.mean[c];
    }
    return cluster;
}

/// Cuts at the mean of the channel that varies most. Returns the upper part; the lower one stays.
Cluster split(Cluster& cluster) {
    const auto widest = std::ranges::max_element(cluster.error) - cluster.error.begin();
    const auto channel = kChannels[widest];
    const auto cut = static_cast<int>(cluster.mean[widest]);
    const std::span<Sample> all = cluster.samples;
    const auto middle = std::partition(
        all.begin(), all.end(), [&](const Sample& sample) { return sample.color.*channel <= cut; });
    cluster = measure({all.begin(), middle});
    return measure({middle, all.end()});
}

Color meanColor(const Cluster& cluster) {
    Color color;
    for (int c = 0; c < 3; ++c) {
        color.*kChannels[c] = static_cast<std::uint8_t>(std::lround(cluster.mean[c]));
    }
    return color;
}

}  // namespace

std::vector<Swatch> fitPalette(std::span<Sample> samples, int size) {
    if (samples.empty()) return {};

    // Two samples that differ at all have an error of 0.5; less than that is rounding.
    constexpr double kOneColor = 0.25;
    std::vector<Cluster> clusters{measure(samples)};
    while (std::ssize(clusters) < size) {
        Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::totalError);
        if (worst.totalError() < kOneColor) break;
        clusters.push_back(split(worst));
    }

    std::vector<Swatch> palette;
    palette.reserve(clusters.size());
    for (const Cluster& cluster : clusters)
        palette.push_back({meanColor(cluster), cluster.samples});
    return palette;
}

}  // namespace scree::imaging
