#!/usr/bin/env python3
"""Pours water through ctypes, and prints the pool. Usage: pour.py [LIBRARY]"""
import ctypes as c
import sys


class Rect(c.Structure):
    _fields_ = [(name, c.c_int32) for name in ("x", "y", "width", "height")]


class WorldDef(c.Structure):
    _fields_ = [("size", c.c_uint32), ("bounds", Rect), ("seed", c.c_uint64),
                ("gravity", c.c_double), ("ambient", c.c_double),
                ("pressure", c.c_bool), ("breakage", c.c_bool), ("detach", c.c_bool)]


class FlowDef(c.Structure):
    _fields_ = [("size", c.c_uint32), ("drains", c.c_bool), ("rect", Rect),
                ("material", c.c_uint16), ("rate", c.c_double),
                ("has_total", c.c_bool), ("total", c.c_uint64), ("tick", c.c_uint64)]


class Scree:
    def __init__(self, library: str) -> None:
        self.library = c.CDLL(library)
        self.library.scree_last_error.restype = c.c_char_p

    def call(self, name: str, *arguments: object) -> None:
        """Every call returns a status, so one wrapper serves them all."""
        if self.library[f"scree_{name}"](*arguments) != 0:
            raise RuntimeError(self.library.scree_last_error().decode())


def main() -> None:
    scree = Scree(sys.argv[1] if len(sys.argv) > 1 else "libscree.so")
    width, height, poured = 60, 20, 300

    settings = WorldDef(c.sizeof(WorldDef))
    scree.call("default_world", c.byref(settings))
    settings.bounds = Rect(0, 0, width, height)
    world = c.c_void_p()
    scree.call("world_create", c.byref(settings), None, None, c.byref(world))

    water = c.c_uint16()
    scree.call("find_material", world, b"water", c.byref(water))
    tap = FlowDef(c.sizeof(FlowDef), rect=Rect(8, 0, 4, 1), material=water, rate=100,
                  has_total=True, total=poured)
    scree.call("add_flow", world, c.byref(tap), c.byref(c.c_uint64()))
    for _ in range(600):
        scree.call("step", world)

    cells = (c.c_uint16 * (width * height))()
    scree.call("read_materials", world, settings.bounds, cells, c.c_size_t(len(cells)))
    scree.call("world_destroy", world)
    for y in range(height):
        print("".join("~" if cell else "." for cell in cells[y * width:(y + 1) * width]))
    if list(cells).count(water.value) != poured:
        sys.exit("some of the water is missing")


if __name__ == "__main__":
    main()
