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
    StaleTypeError,
    TypewellError,
    UnreadableFileError,
)
from ._model import (
    Argument,
    Call,
    Diagnostic,
    Expression,
    Location,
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
    "Diagnostic",
    "Expression",
    "InternalError",
    "InvalidArgumentError",
    "Location",
    "NameNotFoundError",
    "NoExpressionError",
    "Parameter",
    "Position",
    "ProcessError",
    "Project",
    "ResolvedImport",
    "Signature",
    "StaleTypeError",
    "Symbol",
    "Type",
    "TypewellError",
    "UnreadableFileError",
    "open_project",
]
