"""Writes the types and classes of the npm package, and the layouts by which it converts values."""
import json
import re

from headers import CLASSES, ENUMS, IDS, OPTIONAL, ROOT, Api, Function, Slot, Struct, pascal

# In bytes, on wasm32. Anything else that is no struct is a pointer, a handle or has 32 bits.
SIZES = {"bool": 1, "char": 1, "uint8_t": 1, "uint16_t": 2, "uint64_t": 8, "double": 8}
# These use all 64 bits, which a number does not hold.
WIDE = {"user_data", "seed", "scree_hash"}
LISTS = {"void": "Uint8Array", "uint8_t": "Uint8Array", "float": "Float32Array",
         "scree_material": "Uint16Array", "scree_color": "Uint8Array"}
BY_HAND = {"scree_render", "scree_render_body"}
HEAD = """// Generated from the C headers by bindings/generator. Do not edit.
import { Handle, invoke, type Slot, structs } from "./calls.js";
import { Drawable } from "./drawing.js";

/** A material's number, or in a method of World its name. */
export type Material = number | string;"""


def camel(name: str) -> str:
    return name[0] + pascal(name)[1:]


def comment(doc: str, indent: str = "") -> list[str]:
    return [f"{indent}/** {doc} */"] if doc else []


class Writer:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.structs = {name: each for name, each in api.structs.items()
                        if not name.startswith("scree_occ_")}

    def resolve(self, base: str) -> str:
        return base if base in CLASSES else self.api.typedefs.get(base, base)

    def measure(self, slot: Slot) -> tuple[int, int]:
        """Its size and its alignment."""
        if "*" in slot.type:
            return 4, 4
        if slot.base in self.structs:
            return self.lay_out(self.structs[slot.base])[1:]
        size = SIZES.get(self.resolve(slot.base), 4)
        length = re.search(r"\[(\d+)\]", slot.type)
        return size * int(length[1] if length else 1), size

    def lay_out(self, struct: Struct) -> tuple[list[int], int, int]:
        """Its fields' offsets, its size and its alignment."""
        offsets, end, widest = [], 0, 1
        for size, alignment in map(self.measure, struct.fields):
            offsets.append(end + -end % alignment)
            end, widest = offsets[-1] + size, max(widest, alignment)
        return offsets, end + -end % widest, widest

    def describe(self, slot: Slot, wide: bool = False, **more: int) -> str:
        role = "chars" if slot.type.startswith("char[") else slot.role
        kind = "size_t" if role == "callback" else self.resolve(slot.base)
        entries: dict[str, str | bool] = {
            "name": camel(slot.name), "type": kind, "role": role,
            "flag": slot.flag and camel(slot.flag), "count": slot.count and camel(slot.count),
            "wide": wide or slot.name in WIDE, "material": slot.base == "scree_material"}
        return json.dumps({key: value for key, value in entries.items() if value} | more)

    def type_of(self, slot: Slot, given: bool, wide: bool = False) -> str:
        """As the game gives it, or else as it gets it."""
        base = slot.base
        item = {"bool": "boolean", "char": "string"}.get(base, "number")
        if wide or slot.name in WIDE:
            item = "bigint | number" if given else "bigint"
        elif base == "scree_material" and given:
            item = "Material"
        elif base in IDS:
            item = pascal(base) + "Id"
        elif base in CLASSES or base in self.structs:
            item = pascal(base)
        if slot.role not in ("array", "list", "view", "buffer"):
            return item
        if base == "scree_color" and given:
            return "Uint8Array | Uint8ClampedArray"
        if base in LISTS:
            return "ArrayLike<Material>" if item == "Material" else LISTS[base]
        return f"{'readonly ' * given}{item}[]"

    def interface(self, struct: Struct) -> list[str]:
        given = struct.given
        lines = [*comment(struct.doc), f"export interface {pascal(struct.name)} {{"]
        for slot in struct.fields:
            if slot.role != "implied":
                optional = (slot.flag or (given and struct.sized) or slot.name == "a"
                            or struct.name == "scree_filter")
                kind = "number" if slot.role == "callback" else self.type_of(slot, given)
                lines += [*comment(slot.doc, "  "),
                          f"  {camel(slot.name)}{'?' if optional else ''}: {kind};"]
        return [*lines, "}"]

    def layout(self, struct: Struct) -> list[str]:
        offsets, size, _ = self.lay_out(struct)
        return [f'structs.set("{struct.name}", {{ size: {size}, defaults: "{struct.defaults}", '
                "fields: [", *(f"  {self.describe(slot, offset=offset)},"
                               for slot, offset in zip(struct.fields, offsets)), "] });"]

    def method(self, call: Function) -> list[str]:
        result = "void"
        names: list[str] = []
        parameters: list[str] = []
        trailing = True
        for slot in reversed(call.parameters[call.is_method:]):
            if slot.role in ("out", "list", "view", "buffer"):
                result = self.type_of(slot, False, call.name in WIDE)
            elif slot.role != "implied":
                nullable = bool({slot.name, f"{call.name}.{slot.name}"} & OPTIONAL)
                usual = slot.name == "only" or (slot.name == "def" and slot.role == "struct")
                trailing = trailing and (nullable or usual)
                kind = self.type_of(slot, True) + " | undefined" * (nullable and not trailing)
                names.insert(0, camel(slot.name))
                parameters.insert(0, f"{names[0]}{'?' * trailing}: {kind}")
        arguments = ", ".join(["this"] * call.is_method + names)
        invoke = f'invoke("{call.name}", calls.{call.name}, [{arguments}])'
        return [*comment(call.doc, "  "),
                f"  {'static ' * (not call.is_method)}{camel(call.short_name)}"
                f"({', '.join(parameters)}): {result} {{",
                f"    {invoke};" if result == "void" else f"    return {invoke} as {result};",
                "  }"]

    def handle(self, owner: str) -> list[str]:
        calls = [each for each in self.api.wrapped() if each.owner == owner]
        end = next(each for each in calls if each.short_name in ("destroy", "close"))
        lines = [line for each in calls if each is not end and each.name not in BY_HAND
                 for line in self.method(each)]
        base = "Drawable" if owner == "scree_world" else "Handle"
        return [f"export class {pascal(owner)} extends {base} {{", *lines, "}",
                f'Handle.classes.set("{owner}", {{ make: {pascal(owner)}, end: "{end.name}" }});']

    def module(self) -> list[str]:
        lines = [HEAD, *(f"export type {pascal(name)}Id = number;" for name in IDS)]
        for constants in self.api.enums:
            if name := ENUMS.get(next(iter(constants))):
                values = {pascal(each).removeprefix(name): value
                          for each, value in constants.items() if not each.endswith("_COUNT")}
                lines.append(f"export const {name} = {json.dumps(values)} as const;")
        lines += [f"export const {name.removeprefix('SCREE_')} = {value};"
                  for name, value in self.api.macros.items()]
        scenes = sorted(path.stem for path in (ROOT / "scenes").glob("*.toml"))
        lines.append(f"export const builtinScenes = {json.dumps(scenes)} as const;")
        for struct in self.structs.values():
            if struct.name not in ("scree_canvas", "scree_body_picture", "scree_record"):
                lines += self.interface(struct)
            lines += self.layout(struct)
        lines.append("const calls = {")
        for call in self.api.wrapped():
            slots = (self.describe(each, call.name in WIDE and each.role == "out")
                     for each in call.parameters)
            lines.append(f"  {call.name}: [{', '.join(slots)}],")
        lines.append("} satisfies Record<string, Slot[]>;")
        loose = [line for each in self.api.wrapped() if not each.owner
                 for line in self.method(each)]
        return [*lines, *(line for owner in CLASSES for line in self.handle(owner)),
                "export class Library {", *loose, "}"]


def generate(api: Api) -> str:
    return "\n".join([*Writer(api).module(), ""])
