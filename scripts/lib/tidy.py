#!/usr/bin/env python3
"""`tidy.py BUILD FILE...` runs clang-tidy on each file that has not passed as it is now.

A pass is remembered under a hash of the file, its headers, its flags and clang-tidy's settings.
"""

from __future__ import annotations

import functools
import hashlib
import json
import os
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
def digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


def passes(build: Path, settings: str, source: Path, flags: list[str]) -> bool:
    run = functools.partial(subprocess.run, cwd=build, capture_output=True, text=True)
    rule = run(["clang", "-w", "-M", *flags, source]).stdout
    key = hashlib.sha256(f"{settings} {source} {flags}".encode())
    for name in shlex.split(rule.replace("\\\n", " "))[1:]:
        key.update(digest(build / name))
    stamp = build / "tidy" / key.hexdigest()
    if rule and stamp.exists():
        return True

    done = run(["clang-tidy", "--quiet", source, "--", *flags])
    if done.returncode == 0:
        stamp.touch()
    else:
        print(done.stdout + done.stderr, end="", flush=True)
    return done.returncode == 0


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
