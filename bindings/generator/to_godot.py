"""Writes the tables by which the Godot 4 extension converts values, and makes its methods."""
import json
import re

from headers import ENUMS, OPTIONAL, ROOT, Api, Function, Slot, Struct, pascal

KINDS = {"bool": "Bool", "uint8_t": "Byte", "void": "Byte", "int32_t": "Int32",
         "uint32_t": "Uint32", "uint64_t": "Uint64", "size_t": "Size", "float": "Float",
         "double": "Double", "scree_material": "Material", "scree_point": "Point",
         "scree_vec2": "Vec2", "scree_rect": "Rect", "scree_color": "Color", "char": "Text"}
ROLES = {"value": "Value", "text": "Value", "struct": "Pointer", "array": "Array", "out": "Out",
         "list": "List", "buffer": "Buffer", "view": "View"}
# CanvasItem has a get_material().
RENAMED = {"scree_get_material": "get_material_info"}
# The calls that a property or a method of the node stands for.
BY_HAND = {
    "materials": ["materials_create", "materials_parse", "materials_destroy", "copy_materials",
                  "set_materials"],
    "material_file": ["materials_load"],
    "reload": ["world_create", "world_load", "world_load_with", "world_load_builtin",
               "world_destroy", "stream_open", "stream_close", "stream_world"],
    "decode_save": ["decode_save"], "step": ["step"], "gravity": ["set_gravity"],
    "ambient": ["set_ambient"], "render": ["render"], "render_body": ["render_body"],
    "update_picture": ["take_dirty_rects"], "snapshot": ["snapshot_take", "snapshot_destroy"],
    "restore": ["snapshot_restore"], "areas": ["stream_set_areas"],
    "source": ["cave_generator"],
    "game_data": ["set_game_data", "get_game_data", "stream_set_game_data", "stream_get_game_data"]}
HEAD = """// Generated from the C headers by bindings/generator. Do not edit.
// clang-format off
#include <array>

#include "api.hpp"

namespace scree::gd {
namespace {
"""


def camel(name: str) -> str:
    return "k" + pascal(name)


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def prose(doc: str) -> str:
    """As Godot's help shows it."""
    doc = re.sub(r"\bscree_(\w+)\(\)", r"[method \1]", doc)
    doc = re.sub(r"\bSCREE_(\w+)", r"[constant Scree.\1]", doc)
    doc = re.sub(r"[^.]*\bvalid until\b[^.]*\.", "", doc, flags=re.IGNORECASE)
    return re.sub(r"`([^`]+)`", r"[code]\1[/code]", doc).strip()


class Writer:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.lines: list[str] = []
        self.written: set[str] = set()

    def field(self, slot: Slot, *more: str) -> str:
        entries = [quoted(slot.name)]
        kind = KINDS.get(slot.base) or KINDS.get(self.api.typedefs.get(slot.base, ""), "Struct")
        if kind == "Text" and "[" in slot.type:
            kind = "Chars"
        elif slot.name in ("file", "backup"):
            kind = "Path"
        layout = "&" + self.layout(self.api.structs[slot.base]) if kind == "Struct" else "nullptr"
        entries += [f"Kind::{kind}", f"Role::{ROLES[slot.role]}", layout]
        return "    Field{" + ", ".join([*entries, *more]) + "},"

    def layout(self, struct: Struct) -> str:
        name = camel(struct.name) + "Layout"
        if name not in self.written:
            self.written.add(name)
            fields = [self.field(slot, quoted(prose(slot.doc)), *(
                f"offsetof({struct.name}, {other})" if other else "kNoOffset"
                for other in (slot.name, slot.flag, slot.count)))
                for slot in struct.fields if slot.role != "implied"]
            defaults = f"invoke<{struct.defaults}>" if struct.defaults else "nullptr"
            entries = [quoted(struct.name.removeprefix("scree_")), f"sizeof({struct.name})",
                       str(struct.sized).lower(), defaults, f"{name}Fields"]
            self.lines += [f"constexpr std::array {name}Fields{{", *fields, "};",
                           f"constexpr Layout {name}{{{', '.join(entries)}}};"]
        return name

    def call(self, call: Function) -> str:
        fields = []
        for slot in call.parameters[call.is_method:]:
            if slot.role != "implied":
                names = {slot.name, f"{call.name}.{slot.name}"}
                optional = names & OPTIONAL and slot.role == "struct"
                usual = slot.name == "only" or slot.base == "scree_dig_def"
                fields.append(self.field(slot, '""', "0", "kNoOffset", "kNoOffset", "true")
                              if optional or usual else self.field(slot))
        table = camel(call.name) + "Parameters"
        if fields:
            self.lines += [f"constexpr std::array {table}{{", *fields, "};"]
        name = RENAMED.get(call.name, call.name.removeprefix("scree_"))
        owner = pascal(call.owner) if call.is_method else "None"
        return (f"    CCall{{{quoted(name)}, Owner::{owner}, invoke<{call.name}>, "
                f"{table if fields else '{}'}, {quoted(prose(call.doc))}}},")

    def source(self) -> list[str]:
        by_hand = {"scree_" + name for names in BY_HAND.values() for name in names}
        calls = [self.call(each) for each in self.api.wrapped() if each.name not in by_hand]
        constants = [
            f"    Constant{{{quoted(ENUMS.get(next(iter(group)), ''))}, "
            f"{quoted(name.removeprefix('SCREE_'))}, {value}}},"
            for group in (*self.api.enums, self.api.macros)
            if not next(iter(group)).startswith(("SCREE_OK", "SCREE_BACKGROUND", "SCREE_OCC"))
            for name, value in group.items() if not name.startswith("SCREE_OCC")]
        scenes = ",".join(sorted(path.stem for path in (ROOT / "scenes").glob("*.toml")))
        return [HEAD, *self.lines, "constexpr std::array kAllCalls{", *calls, "};",
                "constexpr std::array kAllConstants{", *constants, "};", "", "}  // namespace", "",
                "const std::span<const CCall> kCalls = kAllCalls;",
                "const std::span<const Constant> kConstants = kAllConstants;",
                f"const char* const kBuiltinScenes = {quoted(scenes)};", "",
                "}  // namespace scree::gd", ""]


def generate(api: Api) -> dict[str, str]:
    members = {"scree_" + name: member for member, names in BY_HAND.items() for name in names}
    members |= RENAMED
    return {"src/api.g.cpp": "\n".join(Writer(api).source()),
            "src/members.g.json": json.dumps(members, indent=1) + "\n"}
