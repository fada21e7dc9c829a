// An open world, and the stream behind it if it is endless.
#pragma once

#include "marshal.hpp"

namespace scree::gd {

enum class Source : std::uint8_t { Builtin, File, Empty, Endless, Caves };

class Session {
public:
    /// Opens what the settings of a ScreeWorld2D describe. The editor never touches a store.
    static std::unique_ptr<Session> open(const Instance& node);
    static std::unique_ptr<Session> decode(const Instance& node, const Variant& bytes);

    Handles handles() const { return handles_; }
    scree_world_def def() const;
    /// Whether it has a store that outlasts it.
    bool lasts() const { return stream_ && records_ == nullptr; }
    /// Applies an Array of ScreeMaterial.
    void retune(const Variant& resources) const;

private:
    using Records = std::map<std::uint64_t, std::vector<std::byte>>;

    void openStream(const Instance& node, scree_stream_def def);

    Handles handles_;
    std::unique_ptr<Records> records_;  ///< The store of a stream that has no file.
    Owned<scree_world, scree_world_destroy> world_;
    Owned<scree_stream, scree_stream_close> stream_;
};

}  // namespace scree::gd
