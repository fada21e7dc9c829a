"""The C API as data: Clang reads the headers, and their conventions give each name a role."""
import json
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Iterator

ROOT = Path(__file__).resolve().parents[2]
HEADERS = [ROOT / "include/scree" / name
           for name in ("scree_base.h", "scree.h", "scree_occlusion.h")]
CLASSES = ("scree_materials", "scree_world", "scree_snapshot", "scree_stream")
IDS = ("scree_body", "scree_joint", "scree_character", "scree_flow", "scree_sensor")
RENAMED = {"scree_snapshot_take": "snapshot", "scree_snapshot_restore": "restore"}
# Fields whose flag, or whose count, does not follow from their name.
FLAGS = {"breaks_above": "breaks", "spring_frequency": "has_spring", "spring_damping": "has_spring"}
COUNTS = {"scree_shape": "cell_count", "scree_canvas": "capacity"}
# C's enums have no names. Each is known here by its first constant.
ENUMS = {"SCREE_OK": "Status", "SCREE_RECT": "ShapeKind", "SCREE_SOLID": "State",
         "SCREE_HINGE": "JointKind", "SCREE_IMPACT": "EventKind",
         "SCREE_THAWED": "StreamEventKind", "SCREE_BACKGROUND_DEFAULT": "Background",
         "SCREE_NO_OBSTACLE": "Obstacle"}
# Parameters that may be null.
OPTIONAL = {"execution", "filter", "at", "limits", "scree_count.shape",
            "scree_world_create.materials"}

Node = dict[str, Any]


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.lower().removeprefix("scree_").split("_"))


@dataclass
class Slot:
    """A field or a parameter. Its role is one of these.

    value, text, struct (a pointer to one), array (with a count), callback: it is passed in.
    out: it is filled. list: Scree fills the caller's array, and counts. buffer: it only fills.
    view: it points to Scree's own array. implied: another slot sets it, as a count or a flag.
    """
    name: str
    type: str
    doc: str = ""
    role: str = "value"
    flag: str = ""
    count: str = ""

    @property
    def base(self) -> str:
        return re.sub(r"\bconst\b|[* ]|\[\d+\]", "", self.type)


@dataclass
class Struct:
    name: str
    doc: str
    fields: list[Slot]
    defaults: str = ""

    @property
    def sized(self) -> bool:
        return self.fields[0].name == "size"

    @property
    def given(self) -> bool:
        """Whether a game ever passes one in."""
        return not self.name.endswith(("_state", "_info", "_event", "_hit", "_touching", "_amount",
                                       "_overlap", "_polygon"))


@dataclass
class Function:
    name: str
    doc: str
    result: str
    parameters: list[Slot]

    @property
    def is_method(self) -> bool:
        return self.parameters[0].type in CLASSES

    @property
    def owner(self) -> str:
        """The handle that it takes first, or else the one that it makes, if any."""
        ends = (self.parameters[0].type, self.parameters[-1].base)
        return next((each for each in ends if each in CLASSES), "")

    @property
    def short_name(self) -> str:
        name = RENAMED.get(self.name, self.name)
        return name.removeprefix(self.owner + "_").removeprefix("scree_")


@dataclass
class Api:
    structs: dict[str, Struct] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)
    enums: list[dict[str, int]] = field(default_factory=list)
    typedefs: dict[str, str] = field(default_factory=dict)
    macros: dict[str, int] = field(default_factory=dict)

    def wrapped(self) -> list[Function]:
        """The calls of the 2D engine that can fail. Those that give defaults are used by others."""
        return [each for each in self.functions if each.result == "scree_status"
                and not each.name.startswith(("scree_occ_", "scree_default_"))]


def clang(*options: str) -> str:
    source = "".join(f'#include "{header}"\n' for header in HEADERS)
    command = ["clang-22", "-xc", "-std=c2x", f"-I{ROOT}/include", *options, "-"]
    return subprocess.run(command, input=source, text=True, check=True,
                          stdout=subprocess.PIPE).stdout


def nodes_in(node: Node, kind: str) -> Iterator[Node]:
    for child in node.get("inner", []):
        if child["kind"] == kind:
            yield child
        else:
            yield from nodes_in(child, kind)


def doc_of(node: Node) -> str:
    comments = [each for each in node.get("inner", []) if each["kind"] == "FullComment"]
    texts = (text["text"] for each in comments for text in nodes_in(each, "TextComment"))
    return " ".join(" ".join(texts).split())


def slots_of(node: Node, kind: str) -> list[Slot]:
    return [Slot(each["name"], each["type"]["qualType"], doc_of(each))
            for each in node.get("inner", []) if each["kind"] == kind]


def input_role(slot: Slot, api: Api) -> str:
    if "(*)" in api.typedefs.get(slot.type, slot.type) or slot.type == "void *":
        return "callback"
    if slot.type == "const char *":
        return "text"
    if not slot.type.endswith("*"):
        return "value"
    return "array" if slot.count else "struct" if slot.base in api.structs else "array"


def cast_fields(struct: Struct, api: Api) -> None:
    names = {each.name for each in struct.fields}
    for each in struct.fields:
        flag = FLAGS.get(each.name, "has_" + each.name)
        count = COUNTS.get(struct.name, each.name + "_count")
        each.flag = flag if flag in names else ""
        each.count = count if count in names and each.type.endswith("*") else ""
        each.role = input_role(each, api)
        if each.role == "struct" and not api.structs[each.base].sized:
            each.role = "array"
    implied = {"size"} | {name for each in struct.fields for name in (each.flag, each.count)}
    for each in struct.fields:
        if each.name in implied:
            each.role = "implied"


def cast_parameters(slots: list[Slot], api: Api) -> None:
    for index, each in enumerate(slots):
        later = [other.type for other in slots[index + 1:]]
        if each.base == "size_t":
            each.role = "implied"
        elif each.type.endswith("**"):
            each.role = "view"
        elif each.type.endswith("*") and not each.type.startswith("const"):
            each.role = ("list" if later == ["size_t", "size_t *"]
                         else "buffer" if later == ["size_t"] else "out")
        else:
            counted = each.type.endswith("*") and later[:1] == ["size_t"]
            each.count = slots[index + 1].name if counted else ""
            each.role = input_role(each, api)


def enumerators_of(node: Node) -> dict[str, int]:
    values = {}
    value = -1
    for each in nodes_in(node, "EnumConstantDecl"):
        given = next(nodes_in(each, "ConstantExpr"), None)
        values[each["name"]] = value = int(given["value"]) if given else value + 1
    return values


def read() -> Api:
    api = Api()
    for node in json.loads(clang("-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]:
        name = node.get("name", "")
        if node["kind"] == "EnumDecl":
            api.enums.append(enumerators_of(node))
        elif not name.startswith("scree_"):
            continue
        elif node["kind"] == "RecordDecl" and node.get("completeDefinition"):
            api.structs[name] = Struct(name, doc_of(node), slots_of(node, "FieldDecl"))
        elif node["kind"] == "TypedefDecl" and name not in api.structs:
            api.typedefs[name] = node["type"]["qualType"]
        elif node["kind"] == "FunctionDecl":
            result = node["type"]["qualType"].split("(")[0].strip()
            api.functions.append(
                Function(name, doc_of(node), result, slots_of(node, "ParmVarDecl")))
    for struct in api.structs.values():
        cast_fields(struct, api)
    for function in api.functions:
        cast_parameters(function.parameters, api)
        if function.name.startswith("scree_default_"):
            api.structs[function.parameters[0].base].defaults = function.name
    numbers = re.findall(r"^#define (SCREE_\w+) \(?(-?\d\w*)\)?$", clang("-E", "-dM"), re.MULTILINE)
    api.macros = {name: int(number, 0) for name, number in sorted(numbers)}
    return api
