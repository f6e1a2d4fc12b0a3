"""Helpers for the tests: write a model as text, run the command, compare in onnxruntime."""

import pytest

pytest.register_assert_rewrite("support.command", "support.runtime")

from support.command import BUILD, ROOT, run, run_json, transform  # noqa: E402
from support.models import all_nodes, op_types, parse, write  # noqa: E402
from support.runtime import assert_equivalent, evaluate, random_feed  # noqa: E402

__all__ = [
    "BUILD",
    "ROOT",
    "all_nodes",
    "assert_equivalent",
    "evaluate",
    "op_types",
    "parse",
    "random_feed",
    "run",
    "run_json",
    "transform",
    "write",
]
