"""Writes the declarations for LuaJIT's FFI, and the roles by which scree.lua converts values."""
import re

from headers import HEADERS, IDS, Api, Slot


def declarations() -> str:
    text = "".join(header.read_text() for header in HEADERS)
    text = re.sub(r"/\*.*?\*/|#ifdef __cplusplus.*?#endif|SCREE_API ", "", text, flags=re.DOTALL)
    lines = text.replace("\\\n", "").splitlines()
    return "\n".join(line.rstrip() for line in lines if line.strip() and line[0] != "#")


def table(**entries: str) -> str:
    return "{" + ", ".join(f'{key} = "{value}"' for key, value in entries.items() if value) + "}"


def slot(each: Slot) -> str:
    kind = "id" if each.base in IDS else "chars" if each.type.startswith("char[") else ""
    return table(name=each.name, type=each.base, role=each.role, kind=kind, flag=each.flag,
                 count=each.count)


def generate(api: Api) -> str:
    lines = ["-- Generated from the C headers by bindings/generator. Do not edit.",
             "-- luacheck: no max line length",
             'require("ffi").cdef [[', declarations(), "]]", "", "return {", "  constants = {"]
    for constants in (*api.enums, api.macros):
        lines += [f"    {name.removeprefix('SCREE_')} = {value},"
                  for name, value in constants.items() if not name.startswith("SCREE_OCC")]
    lines += ["  },", "  structs = {"]
    for struct in api.structs.values():
        if not struct.name.startswith("scree_occ_"):
            defaults = f' defaults = "{struct.defaults}",' if struct.defaults else ""
            lines += [f"    {struct.name} = {{{defaults}",
                      *(f"      {slot(each)}," for each in struct.fields), "    },"]
    lines += ["  },", "  calls = {"]
    for call in api.wrapped():
        lines += [f'    {call.name} = {{ owner = "{call.owner}", name = "{call.short_name}",',
                  *(f"      {slot(each)}," for each in call.parameters), "    },"]
    return "\n".join([*lines, "  },", "}", ""])
