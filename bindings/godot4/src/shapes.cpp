#include "shapes.hpp"

#include "marshal.hpp"

namespace scree::gd {

Variant plainCopyOf(const Variant& image) {
    if (image.asObject() == nullptr || !image.call("is_class", "Image").truth() ||
        image.call("is_empty").truth())
        throw std::runtime_error("image: expected an Image with pixels");
    Variant copy = image.call("duplicate");
    if (copy.call("is_compressed").truth()) copy.call("decompress");
    copy.call("clear_mipmaps");
    copy.call("convert", kRgba8);
    if (copy.call("get_format").integer() != kRgba8)
        throw std::runtime_error("image: its format cannot be read");
    return copy;
}

Variant stencilOf(const Variant& image, godot::Vector2i corner, const Variant& material) {
    const Variant copy = plainCopyOf(image);
    const auto [width, height] = copy.call("get_size").as<godot::Vector2i>();
    const Variant materials = Variant::sized(Type::Array, cellCount({0, 0, width, height}));
    scree_color* pixel = pixelsOf(copy);
    for (Variant& cell : materials.items()) {
        cell = isMatter(*pixel) ? material : Variant(SCREE_KEEP);
        pixel->a = isMatter(*pixel) ? 255 : 0;
        ++pixel;
    }
    return Variant::dictionary({{"kind", int{SCREE_STENCIL}},
                                {"rect", godot::Rect2i{corner.x, corner.y, width, height}},
                                {"materials", materials},
                                {"art", copy.call("get_data")}});
}

void addLibraryClass() {
    Class& made = Class::add("Scree", "Object", "Scree's shapes and constants.",
                             "A shape is a [Rect2i], or what [method disc], [method line] or "
                             "[method stencil] gives. Start with [ScreeWorld2D].",
                             nullptr);
    const auto add = [&](std::string name, std::vector<Slot> parameters, Type result,
                         std::string doc, auto run) {
        made.method({std::move(name), std::move(parameters), Slot{.type = result}, std::move(doc),
                     [run](Instance*, Arguments given) -> Variant { return run(given); }, true});
    };
    add("disc", {{"at", Type::Vector2}, {"radius", Type::Int}}, Type::Dictionary,
        "The cells round a point.", [](Arguments given) {
            return Variant::dictionary(
                {{"kind", int{SCREE_DISC}}, {"at", given[0]}, {"radius", given[1]}});
        });
    add("line", {{"from", Type::Vector2}, {"to", Type::Vector2}, {"radius", Type::Int, 0}},
        Type::Dictionary, "The cells along a line.", [](Arguments given) {
            return Variant::dictionary({{"kind", int{SCREE_LINE}},
                                        {"at", given[0]},
                                        {"to", given[1]},
                                        {"radius", given[2]}});
        });
    add("stencil",
        {{.name = "image", .type = Type::Object, .hintText = "Image"},
         {"corner", Type::Vector2i},
         {"material"}},
        Type::Dictionary,
        "The pixels of an image that are at least half opaque, as cells of a material. Solids keep "
        "their colours.",
        [](Arguments given) {
            return stencilOf(given[0], given[1].as<godot::Vector2i>(), given[2]);
        });
    add("get_last_error", {}, Type::String, "The message that the last failed call has logged.",
        [](Arguments) { return godot::lastError(); });
    for (const CCall& call : kCalls) {
        if (call.owner != Owner::None) continue;
        godot::Method method = declare(call);
        method.run = [&call](Instance*, Arguments given) { return perform(call, {}, given); };
        made.method(std::move(method));
    }
    for (const auto& [enumeration, name, value] : kConstants)
        made.constant(enumeration, name, value);
}

}  // namespace scree::gd
