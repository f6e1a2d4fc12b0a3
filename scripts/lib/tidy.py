#!/usr/bin/env python3
"""`tidy.py BUILD FILE...` runs clang-tidy on each file that has not passed as it is now.

A pass is remembered until the file, one of its headers, its flags or clang-tidy's settings change.
"""

from __future__ import annotations

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FLAG_PREFIXES = ("-I", "-isystem", "-D", "-std", "-W")


def compile_flags(build: Path) -> dict[Path, list[str]]:
    """By source file. The paths in them start from the build folder."""
    commands = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    return {
        (build / entry["file"]).resolve(): [
            word for word in shlex.split(entry["command"]) if word.startswith(FLAG_PREFIXES)
        ]
        for entry in commands
    }


def foreign_flags(source: Path) -> list[str]:
    """For a file that only the build for another system compiles."""
    flags = ["-std=c11", f"-I{Path('include').resolve()}", f"-I{Path('lib').resolve()}"]
    return flags + (["--target=x86_64-w64-mingw32"] if source.stem.endswith("_windows") else [])


@functools.cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.exists() else ""


def passes(build: Path, settings: str, source: Path, flags: list[str]) -> bool:
    record = build / "tidy" / hashlib.sha256(f"{settings} {source} {flags}".encode()).hexdigest()
    if record.exists():
        digests = json.loads(record.read_text(encoding="utf-8"))
        if all(digest(build / name) == digests[name] for name in digests):
            return True

    # -H lists each header on stderr, after a dot for each level of inclusion.
    command = ["clang-tidy", "--quiet", str(source), "--", "-H", *flags]
    done = subprocess.run(command, cwd=build, capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout or done.stderr, end="", flush=True)
        return False
    names = [str(source), *re.findall(r"(?m)^\.+ (.*)", done.stderr)]
    record.write_text(json.dumps({name: digest(build / name) for name in names}), encoding="utf-8")
    return True


def main(build: Path, sources: list[Path]) -> int:
    (build / "tidy").mkdir(exist_ok=True)
    settings = subprocess.check_output(["clang-tidy", "--version"], text=True)
    settings += Path(".clang-tidy").read_text(encoding="utf-8")
    known = compile_flags(build)
    flags = [known.get(source) or foreign_flags(source) for source in sources]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(functools.partial(passes, build, settings), sources, flags))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), [Path(name).resolve() for name in sys.argv[2:]]))
