"""Rewrites every generated file, or with --check lists those that are stale."""

import argparse
import sys
from pathlib import Path

from . import api_reference, binding, command_pages, ort_kernels, proto, rule_functions, schemas
from .common import ROOT

GENERATORS = (
    api_reference.generate,
    binding.generate,
    command_pages.generate,
    ort_kernels.generate,
    proto.generate,
    rule_functions.generate,
    schemas.generate,
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.generate", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if one is stale")
    parser.add_argument(
        "--older-releases",
        type=Path,
        metavar="FOLDER",
        help="also the tables of older onnxruntimes, which are installed into FOLDER",
    )
    arguments = parser.parse_args()

    files: dict[str, str] = {}
    for generate in GENERATORS:
        files |= generate()
    if arguments.older_releases:
        files |= ort_kernels.generate_older(arguments.older_releases)

    stale = [
        name
        for name, content in files.items()
        if not (ROOT / name).exists() or (ROOT / name).read_text(encoding="utf-8") != content
    ]
    for name in stale:
        if not arguments.check:
            (ROOT / name).write_text(files[name], encoding="utf-8")
        print(f"{'stale' if arguments.check else 'wrote'}: {name}")
    return 1 if stale and arguments.check else 0


if __name__ == "__main__":
    sys.exit(main())
