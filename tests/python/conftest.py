import os
import sys

import pytest

from support.command import BUILD

# The binding loads the library of the build under test, not an installed one.
LIBRARIES = {"darwin": "libonnxsurg.dylib", "win32": "libonnxsurg-0.dll"}
os.environ["ONNXSURG_LIBRARY"] = str(BUILD / "lib" / LIBRARIES.get(sys.platform, "libonnxsurg.so"))

OPT_IN_GROUPS = ("install", "runtimes", "tensorrt", "torch", "web", "windows")


def pytest_addoption(parser):
    for group in OPT_IN_GROUPS:
        parser.addoption(f"--{group}", action="store_true", help=f"also run the {group} tests")


def pytest_collection_modifyitems(config, items):
    for group in OPT_IN_GROUPS:
        if not config.getoption(f"--{group}"):
            for item in items:
                if item.get_closest_marker(group):
                    item.add_marker(pytest.mark.skip(reason=f"needs --{group}"))


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    """Every test starts in an empty folder of its own, so it can use bare file names."""
    monkeypatch.chdir(tmp_path)
