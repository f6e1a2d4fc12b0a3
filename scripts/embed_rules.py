#!/usr/bin/env python3
"""Writes the built-in rule files as a C table: embed_rules.py OUTPUT.c FILE.rules..."""

import sys
from pathlib import Path


def c_array(name: str, text: bytes) -> str:
    # Not a string literal, which a compiler need only take up to 4095 characters.
    rows = (",".join(map(str, line)) + "," for line in text.splitlines(keepends=True))
    return "\n".join([f"static const unsigned char {name}[] = {{", *rows, "0};"])


def main() -> None:
    output, *files = map(Path, sys.argv[1:])
    names = [file.stem for file in files]
    if len(set(names)) < len(names):
        sys.exit(f"two rule files have the same name among {sorted(names)}")
    lines = ['#include "rewrite/rules/embedded.h"']
    lines += [c_array(f"text_{i}", file.read_bytes()) for i, file in enumerate(files)]
    lines.append("const EmbeddedRules embedded_rules[] = {")
    lines += [
        f'{{"{name}", (const char *)text_{i}, sizeof text_{i} - 1}},'
        for i, name in enumerate(names)
    ]
    lines.append("{0}};")
    output.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
