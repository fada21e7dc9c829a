// A class's page in the editor's help.
#include <fmt/format.h>

#include "godot/classes.hpp"

namespace godot {
namespace {

std::string escaped(const Variant& text) {
    return text.convert(Type::String).call("xml_escape", true).text();
}

std::string typeOf(const Slot& slot) {
    if (slot.type == Type::Object) return slot.hintText;
    return slot.type == Type::Nil ? "Variant" : nameOf(slot.type);
}

std::string attributesOf(const Slot& slot) {
    std::string text = fmt::format(R"(name="{}" type="{}")", slot.name, typeOf(slot));
    if (!slot.usual) return text;
    const std::string value = slot.usual->text();
    const bool quoted = slot.usual->type() == Type::String;
    return text + fmt::format(R"( default="{}")", escaped(quoted              ? '"' + value + '"'
                                                          : value == "<null>" ? "null"
                                                                              : value));
}

std::string describe(std::string_view tag, const Method& method) {
    std::string text = fmt::format(R"(<{} name="{}"{}>)", tag, method.name,
                                   method.isStatic ? R"( qualifiers="static")" : "");
    text += fmt::format(R"(<return type="{}"/>)", method.result ? typeOf(*method.result) : "void");
    for (std::size_t index = 0; const Slot& slot : method.parameters)
        text += fmt::format(R"(<param index="{}" {}/>)", index++, attributesOf(slot));
    return text + fmt::format("<description>{}</description></{}>", escaped(method.doc), tag);
}

}  // namespace

std::string Class::help() const {
    std::string page = fmt::format(
        R"(<?xml version="1.0" encoding="UTF-8" ?><class name="{}" inherits="{}">)"
        "<brief_description>{}</brief_description><description>{}</description><methods>",
        name_, parent_, escaped(brief_), escaped(doc_));
    for (const Method& method : methods_) {
        if (!method.doc.empty()) page += describe("method", method);
    }
    page += "</methods><members>";
    for (const auto& [slot, doc] : properties_) {
        page += fmt::format(R"(<member {0} setter="set_{1}" getter="get_{1}">{2}</member>)",
                            attributesOf(slot), slot.name, escaped(doc));
    }
    page += "</members><signals>";
    for (const Method& signal : signals_) page += describe("signal", signal);
    page += "</signals><constants>";
    for (const auto& [enumeration, name, value, doc] : constants_) {
        page +=
            fmt::format(R"(<constant name="{}" value="{}"{}>{}</constant>)", name, value,
                        enumeration.empty() ? "" : " enum=\"" + enumeration + '"', escaped(doc));
    }
    return page + "</constants></class>";
}

}  // namespace godot
