#pragma once

#include <atomic>
#include <cstddef>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "sandbox/ui/window.hpp"

namespace scree::sandbox {

/// The built-in scenes. Their pictures are made by playing each a little, on a thread of its own.
class Gallery {
public:
    Gallery();
    Gallery(const Gallery&) = delete;
    Gallery& operator=(const Gallery&) = delete;
    ~Gallery();

    struct Outcome {
        bool open = true;
        std::optional<std::string> chosen;
    };
    Outcome draw(Window& window);
    /// Whether a picture has been made since the last draw().
    bool changed() const { return painted_ != uploaded_; }

private:
    struct Card {
        std::string name;
        std::string description;
        bool flat = true;
        imaging::Image image;  ///< The painting thread owns it until `painted_` passes it.
        Texture texture;
    };

    static bool drawCard(const Card& card, float width);

    std::vector<Card> cards_;
    std::atomic<std::size_t> painted_ = 0;
    std::atomic<bool> stopping_ = false;
    std::size_t uploaded_ = 0;
    int shelf_ = 0;  ///< 0 shows the 2D scenes, and 1 the 3D ones.
    std::thread painter_;
};

}  // namespace scree::sandbox
