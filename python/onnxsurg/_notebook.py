"""A model as a table, for notebooks."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING

from ._tools.inspecting import info

if TYPE_CHECKING:
    from ._model import Model

_MOST_ITEMS = 12


def _listed(items: Iterable[str], separator: str = "<br>") -> str:
    texts = [f"<code>{escape(item)}</code>" for item in items]
    if len(texts) > _MOST_ITEMS:
        texts[_MOST_ITEMS:] = [f"and {len(texts) - _MOST_ITEMS} more"]
    return separator.join(texts)


def summary_html(model: Model) -> str:
    summary = info(model, top=1)
    opsets = (f"{domain or 'ai.onnx'} {version}" for domain, version in summary.opsets.items())
    ops = (f"{op} {count}" for op, count in summary.ops.items())
    rows = {
        "Opsets": _listed(opsets, ", "),
        "Inputs": _listed(f"{port.name}: {port.type}" for port in summary.inputs),
        "Outputs": _listed(f"{port.name}: {port.type}" for port in summary.outputs),
        "Nodes": f"{sum(summary.ops.values()):,}: {_listed(ops, ', ')}",
        "Weights": f"{summary.parameters:,} parameters, {summary.weight_bytes:,} bytes",
    }
    left = 'style="text-align: left"'
    cells = (f"<tr><th {left}>{key}</th><td {left}>{text}</td></tr>" for key, text in rows.items())
    return f"<table>{''.join(cells)}</table>"
