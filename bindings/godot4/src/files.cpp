#include "files.hpp"

namespace scree::gd {
namespace {

Variant callStatic(const char* owner, const char* method, const std::string& path) {
    return Variant::singleton("ClassDB").call("class_call_static", owner, method, path);
}

/// The folder of "res://a" is "res:", so what a scene there names has lost a slash.
std::string withWholeScheme(std::string path) {
    for (const std::string_view scheme : {"res:/", "user:/"}) {
        if (path.starts_with(scheme) && path[scheme.size()] != '/') path.insert(scheme.size(), "/");
    }
    return Variant(path).call("simplify_path").text();
}

Variant bytesOfFile(const std::string& path) {
    if (callStatic("FileAccess", "file_exists", path).truth()) {
        Variant bytes = callStatic("FileAccess", "get_file_as_bytes", path);
        if (Variant::singleton("ClassDB")
                .call("class_call_static", "FileAccess", "get_open_error")
                .integer() != 0)
            throw std::runtime_error("cannot be read");
        return bytes;
    }
    // An export holds a picture only as it was imported.
    const Variant loader = Variant::singleton("ResourceLoader");
    if (loader.call("exists", path, "Texture2D").truth())
        return loader.call("load", path).call("get_image").call("save_png_to_buffer");
    if (Variant::singleton("OS").call("has_feature", "editor").truth())
        throw std::runtime_error("there is no such file");
    throw std::runtime_error(
        "there is no such file; if only a script names it, add it to the export's filter for "
        "non-resource files");
}

}  // namespace

std::string plainPath(const std::string& path) {
    if (!path.starts_with("uid://")) return path;
    const Variant ids = Variant::singleton("ResourceUID");
    const Variant id = ids.call("text_to_id", path);
    return ids.call("has_id", id).truth() ? ids.call("get_id_path", id).text() : path;
}

std::string pathOnDisk(const std::string& path) {
    return Variant::singleton("ProjectSettings").call("globalize_path", plainPath(path)).text();
}

GodotFiles::GodotFiles() {
    scree_on_warning(
        [](void* /*user*/, const char* warning) {
            godot::api.print_warning(warning, "Scree", "Scree", 0, 0);
        },
        nullptr);
    scree_on_read(
        [](void* user, const char* file, const void** bytes, std::size_t* count) -> const char* {
            auto& files = *static_cast<GodotFiles*>(user);
            try {
                const std::string path = withWholeScheme(file);
                files.bytes_ = bytesOfFile(path);
                files.read.insert(path);
                *bytes = files.bytes_.packed<std::byte>().data();
                *count = files.bytes_.size();
                return nullptr;
            } catch (const std::exception& error) {
                return (files.error_ = error.what()).c_str();
            }
        },
        this);
}

GodotFiles::~GodotFiles() {
    scree_on_warning(nullptr, nullptr);
    scree_on_read(nullptr, nullptr);
}

}  // namespace scree::gd
