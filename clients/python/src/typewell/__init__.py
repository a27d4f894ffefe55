"""The type of any Python expression.

with typewell.open_project("app") as project:
    project.type_of("a.py", node).text
"""

from ._errors import (
    InternalError,
    InvalidArgumentError,
    NameNotFoundError,
    NoExpressionError,
    ProcessError,
    RefusedError,
    StaleTypeError,
    TypewellError,
    UnreadableFileError,
)
from ._model import (
    Argument,
    Call,
    Change,
    ChangedFile,
    Diagnostic,
    Doubt,
    Edit,
    Evidence,
    Expression,
    Location,
    Move,
    Parameter,
    Position,
    ResolvedImport,
    Signature,
    Symbol,
    Type,
)
from ._project import Project, open_project

__all__ = [
    "Argument",
    "Call",
    "Change",
    "ChangedFile",
    "Diagnostic",
    "Doubt",
    "Edit",
    "Evidence",
    "Expression",
    "InternalError",
    "InvalidArgumentError",
    "Location",
    "Move",
    "NameNotFoundError",
    "NoExpressionError",
    "Parameter",
    "Position",
    "ProcessError",
    "Project",
    "RefusedError",
    "ResolvedImport",
    "Signature",
    "StaleTypeError",
    "Symbol",
    "Type",
    "TypewellError",
    "UnreadableFileError",
    "open_project",
]
