"""Says why a runtime refuses an ONNX model, and repairs it.

    import onnxsurg
    print(onnxsurg.check("yolo.onnx", "trt8.4"))
    onnxsurg.fix("yolo.onnx", "trt8.4").save("fixed.onnx")

Each tool takes a path, an open file, bytes, an onnx.ModelProto, an onnx_ir.Model or a Model, and
gives back the same kind, or a Model for a path or a file.
Only a Model is changed in place; its `report` says what was found and done.
"""

from . import _capi
from ._attributes import AttributeKind as AttributeKind
from ._attributes import Reference as Reference
from ._attributes import SparseTensor as SparseTensor
from ._builder import Builder as Builder
from ._custom_ops import Inference as Inference
from ._custom_ops import Size as Size
from ._custom_ops import register_evaluator as register_evaluator
from ._custom_ops import register_kernel as register_kernel
from ._custom_ops import register_shape_rule as register_shape_rule
from ._errors import ArgumentError as ArgumentError
from ._errors import CancelledError as CancelledError
from ._errors import Error as Error
from ._errors import FileError as FileError
from ._errors import FindingWarning as FindingWarning
from ._errors import FormatError as FormatError
from ._errors import GraphError as GraphError
from ._errors import HandleError as HandleError
from ._errors import LimitError as LimitError
from ._errors import NotFoundError as NotFoundError
from ._errors import OutOfMemoryError as OutOfMemoryError
from ._errors import SourceChangedError as SourceChangedError
from ._errors import UnsupportedError as UnsupportedError
from ._graph import Function as Function
from ._graph import Graph as Graph
from ._match import Match as Match
from ._match import find as find
from ._model import Model as Model
from ._model import SavedFiles as SavedFiles
from ._model import load as load
from ._node import Node as Node
from ._report import Change as Change
from ._report import Finding as Finding
from ._report import Report as Report
from ._rules import Rules as Rules
from ._tensor import Tensor as Tensor
from ._tensor import Use as Use
from ._tools.analysis import fold as fold
from ._tools.analysis import infer as infer
from ._tools.convert import convert as convert
from ._tools.convert import diagnose as diagnose
from ._tools.edit import dynamic_batch as dynamic_batch
from ._tools.edit import edit as edit
from ._tools.explain import Explanation as Explanation
from ._tools.explain import explain as explain
from ._tools.inspecting import Difference as Difference
from ._tools.inspecting import Summary as Summary
from ._tools.inspecting import SummaryDim as SummaryDim
from ._tools.inspecting import SummaryTensor as SummaryTensor
from ._tools.inspecting import diff as diff
from ._tools.inspecting import info as info
from ._tools.inspecting import show as show
from ._tools.parts import Stages as Stages
from ._tools.parts import extract as extract
from ._tools.parts import merge as merge
from ._tools.parts import split as split
from ._tools.processing import add_nms as add_nms
from ._tools.processing import add_preprocessing as add_preprocessing
from ._tools.reducing import Reduction as Reduction
from ._tools.reducing import reduce as reduce
from ._tools.rewriting import rewrite as rewrite
from ._tools.rewriting import simplify as simplify
from ._tools.rewriting import why_not as why_not
from ._tools.running import make_inputs as make_inputs
from ._tools.running import run as run
from ._tools.targets import Target as Target
from ._tools.targets import check as check
from ._tools.targets import fix as fix
from ._tools.targets import targets as targets
from ._types import DType as DType
from ._types import Type as Type
from ._types import TypeKind as TypeKind
from ._verify import verify as verify
from ._verify.result import Verification as Verification
from ._verify.runner import VerifyError as VerifyError

__version__: str = _capi.version()
