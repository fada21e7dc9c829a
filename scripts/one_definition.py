#!/usr/bin/env python3
"""Fails if two C++ files define one name that the linker can see.

That breaks the one-definition rule, and no compiler need say so: the linker keeps one of two inline
functions or classes' members, and takes a function from whichever archive it meets first.

usage: scripts/one_definition.py FOLDER...
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from typing import Any

# Classes, functions, enumerations, structs, aliases, unions and variables.
KINDS = "cfgstuv"
# These would be taken for names. Highway's namespace differs for each instruction set.
BLANK_MACROS = ["SCREE_API", "SCREE_ALWAYS_INLINE", "SCREE_NEVER_INLINE", "SCREE_HIDDEN",
                "HWY_BEFORE_NAMESPACE()", "HWY_AFTER_NAMESPACE()", "HWY_EXPORT(f)"]


def read_tags(folders: list[str]) -> list[dict[str, Any]]:
    command = ["ctags-universal", "--options=NONE", "--quiet", "--recurse", "--languages=C++",
               "--map-C++=-.h", f"--kinds-C++={KINDS}", "--fields=+nSZ",
               "--fields-C++=+{properties}{specialization}", "--output-format=json", "-f", "-"]
    for macro in BLANK_MACROS:
        command += ["-D", f"{macro}="]
    output = subprocess.run(command + folders, check=True, capture_output=True, text=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def is_shared(tag: dict[str, Any]) -> bool:
    """Whether a definition is seen outside its file. Members are left to their class."""
    properties = tag.get("properties", "").split(",")
    if "__anon" in tag.get("scope", "") + tag["name"] or "static" in properties:
        return False
    if tag["kind"] == "function" and "scopespecifier" in properties:
        return True
    if tag.get("scopeKind", "namespace") != "namespace" or tag["name"] == "main":
        return False
    # An alias or a constant has no symbol, but an inline function in a header may depend on it.
    return tag["kind"] not in ("typedef", "variable") or tag["path"].endswith(".hpp") or (
        tag["kind"] == "variable" and "const" not in tag.get("typeref", "") + tag["pattern"])


def parameter_types(signature: str) -> str:
    """Drops the names and the defaults of parameters, which do not tell overloads apart."""
    signature = re.sub(r"=[^,)]*", "", signature)
    signature = re.sub(r"(?<!const)(?<!unsigned)(?<!long)(?<=[\w>&*]) \w+ *(?=[,)])", "", signature)
    return signature.replace(" ", "")


def main(folders: list[str]) -> int:
    places: dict[str, dict[str, int]] = defaultdict(dict)
    for tag in filter(is_shared, read_tags(folders)):
        name = "::".join(filter(None, [tag.get("scope"), tag["name"]]))
        name += tag.get("specialization", "") + parameter_types(tag.get("signature", ""))
        # A build has only one file of such a pair.
        places[name][re.sub(r"_(posix|windows)\.cpp$", "_*.cpp", tag["path"])] = tag["line"]
    if not places:
        sys.exit("scripts/one_definition.py: found no definitions")
    clashes = {name: files for name, files in places.items() if len(files) > 1}
    for name, files in sorted(clashes.items()):
        where = " and ".join(f"{path}:{line}" for path, line in sorted(files.items()))
        print(f"{name} is defined in {where}: rename one, or put it in an unnamed namespace")
    return 1 if clashes else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
