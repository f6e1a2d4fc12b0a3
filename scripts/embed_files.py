#!/usr/bin/env python3
"""Writes text files as a C table: embed_files.py OUTPUT.c TABLE FILE...

A rule file is named by its stem, one of lowerings by its path within lib/, and a target file by its
path within targets/.
"""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def c_array(name: str, text: bytes) -> str:
    # Not a string literal, which a compiler need only take up to 4095 characters.
    rows = (",".join(map(str, line)) + "," for line in text.splitlines(keepends=True))
    return "\n".join([f"static const unsigned char {name}[] = {{", *rows, "0};"])


def name_of(file: Path) -> str:
    if file.suffix == ".target":
        return file.resolve().relative_to(ROOT / "targets").as_posix()
    if file.resolve().is_relative_to(ROOT / "lib" / "ops"):
        return file.resolve().relative_to(ROOT / "lib").as_posix()
    return file.stem


def main() -> None:
    output, table = Path(sys.argv[1]), sys.argv[2]
    files = [Path(argument) for argument in sys.argv[3:]]
    names = [name_of(file) for file in files]
    if len(set(names)) < len(names):
        sys.exit(f"two files have the same name among {sorted(names)}")
    lines = ['#include "rewrite/rules/embedded.h"']
    lines += [c_array(f"text_{i}", file.read_bytes()) for i, file in enumerate(files)]
    lines.append(f"const EmbeddedFile {table}[] = {{")
    lines += [
        f'{{"{name}", (const char *)text_{i}, sizeof text_{i} - 1}},'
        for i, name in enumerate(names)
    ]
    lines.append("{0}};")
    output.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
