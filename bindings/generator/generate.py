#!/usr/bin/env python3
"""Writes the generated files of the bindings. With --check, fails if any is out of date."""
import sys

import headers
import to_csharp
import to_godot
import to_lua
import to_typescript


def main(arguments: list[str]) -> int:
    if arguments not in ([], ["--check"]):
        print("usage: bindings/generator/generate.py [--check]", file=sys.stderr)
        return 2
    api = headers.read()
    files = {f"csharp/Scree/{name}": text for name, text in to_csharp.generate(api).items()}
    files |= {f"godot4/{name}": text for name, text in to_godot.generate(api).items()}
    files["lua/scree_c.lua"] = to_lua.generate(api)
    files["web/src/api.g.ts"] = to_typescript.generate(api)
    stale = 0
    for name, text in files.items():
        path = headers.ROOT / "bindings" / name
        if not arguments:
            path.write_text(text)
        elif path.read_text() != text:
            print(f"bindings/{name} does not match the C headers; "
                  "run bindings/generator/generate.py", file=sys.stderr)
            stale += 1
    return 1 if stale else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
