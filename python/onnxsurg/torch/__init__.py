"""From a torch module to a file that the target accepts. Importing this module needs torch."""

from ._bools import traceable_bools
from ._export import export

__all__ = ["export", "traceable_bools"]
