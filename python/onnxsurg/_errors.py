"""One exception for each status of the library."""

from __future__ import annotations


class Error(Exception):
    """The base of all that the library raises. Its text is the library's message."""


class ArgumentError(Error, ValueError):
    """The call itself is wrong."""


class HandleError(Error):
    """A graph, node or tensor was removed or is from another model, or its model is closed."""


class NotFoundError(Error, KeyError):
    """No such name, attribute, rule or target."""

    # KeyError would put the message in quotes.
    __str__ = Exception.__str__


class OutOfMemoryError(Error, MemoryError):
    """The library could not allocate."""


class FileError(Error, OSError):
    """The system refused to read or write."""


class FormatError(Error, ValueError):
    """The bytes are not a model, a rule file or the text form."""


class GraphError(Error):
    """The graph is, or would become, ill-formed."""


class LimitError(Error):
    """Past one of the documented limits."""


class UnsupportedError(Error):
    """Well-formed, but it cannot be done exactly."""


class SourceChangedError(Error):
    """A file that still holds weights was overwritten."""


class CancelledError(Error):
    """A progress callback asked to stop."""


class FindingWarning(UserWarning):
    """A tool has returned a model in which errors remain."""


BY_STATUS: dict[int, type[Error]] = {
    1: ArgumentError,
    2: HandleError,
    3: NotFoundError,
    4: OutOfMemoryError,
    5: FileError,
    6: FormatError,
    7: GraphError,
    8: LimitError,
    9: UnsupportedError,
    10: SourceChangedError,
    11: CancelledError,
}
