"""What the library raises. Broken Python is no error: it gives diagnostics and `Unknown`."""

from collections.abc import Sequence


class TypewellError(Exception):
    """The base of all the library's errors."""


class InvalidArgumentError(TypewellError, ValueError):
    """For example a position outside the file, or a question to a project that is closed."""


class UnreadableFileError(TypewellError, OSError):
    """A file or the root is missing, or cannot be read."""


class NameNotFoundError(TypewellError, LookupError):
    """Nothing has the name."""

    suggestions: Sequence[str] = ()
    """The nearest names that exist."""


class NoExpressionError(TypewellError, LookupError):
    """What is at the place has no type, as a statement or a comment has none."""


class RefusedError(TypewellError):
    """The edit would break the program, or cannot be made. The message says why."""


class StaleTypeError(TypewellError):
    """The type is from another project, or from before a change to this one or a restart of its process."""


class InternalError(TypewellError):
    """A fault in Typewell. The project can still be used."""


class ProcessError(TypewellError):
    """Typewell's process could not start, or ended twice over one question. The next question starts another."""


_BY_CODE: dict[str, type[TypewellError]] = {
    "invalidArgument": InvalidArgumentError,
    "unreadableFile": UnreadableFileError,
    "nameNotFound": NameNotFoundError,
    "refused": RefusedError,
    "staleType": StaleTypeError,
    "internal": InternalError,
}


def error_for(code: str, message: str, suggestions: Sequence[str]) -> TypewellError:
    error = _BY_CODE[code](message)
    if isinstance(error, NameNotFoundError):
        error.suggestions = tuple(suggestions)
    return error
