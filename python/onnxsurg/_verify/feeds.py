"""Seeded inputs, which the library proposes one after the other."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from .. import _capi as c
from .._arrays import Arrays, read_arrays
from .._errors import GraphError, NotFoundError, UnsupportedError
from .._library import options
from .._model import Model
from .runner import Feed, VerifyError


def candidate_feeds(model: Model, given: Feed, run: int, seed: int) -> Iterator[Feed]:
    """Feeds for the first run (0) or the second (1), the most telling ones first."""
    # The library holds only tensors, so a sequence or a map gets a stand-in there.
    tensors = {name: value if hasattr(value, "shape") else 0 for name, value in given.items()}
    tried = set()
    for attempt in itertools.count():
        arrays = Arrays.of(model, tensors)
        chosen = options(c.InputOptions, seed=seed, variant=run, attempt=attempt)
        try:
            model._native.run(c.make_inputs, chosen, arrays)
        except NotFoundError:
            return
        except GraphError:
            continue
        except UnsupportedError as error:
            raise VerifyError(str(error)) from None
        made_up = {name: value for name, value in read_arrays(arrays).items() if name not in given}
        key = tuple((value.shape, str(value.flat[:16])) for value in made_up.values())
        if key not in tried:
            tried.add(key)
            yield {**made_up, **given}
