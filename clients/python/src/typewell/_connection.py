"""An open project in a child process, which is started again whenever it is found dead."""

import json
from collections.abc import Mapping

from ._errors import InternalError, InvalidArgumentError, ProcessError, StaleTypeError, error_for
from ._process import Process
from ._source import SourceFile
from ._values import Decoded, TypeTable


class Connection:
    def __init__(self, options: Mapping[str, object]) -> None:
        self._options = options
        self._process: Process | None = None
        self._is_closed = False
        # What a new process must be told, in order and with the removals, since a file may be spelt in several ways.
        self._overlays: dict[str, tuple[str, ...]] = {}
        self.forget()
        self.root = self._start()

    def forget(self) -> None:
        """Drops all that a change may have outdated. The process does the same at the next call."""
        self._types = TypeTable()
        self._files: dict[str, SourceFile] = {}
        self._has_forgotten = True

    def file(self, path: str) -> SourceFile:
        self._revive()
        if path not in self._files:
            self._files[path] = SourceFile(path, self.ask(str, "textOf", path))
        return self._files[path]

    def ask(self, annotation: object, method: str, *arguments: object) -> Decoded:
        """The result is None, or what `annotation` describes. Any call may be made twice."""
        self._revive()
        try:
            return self._call(annotation, method, *arguments)
        except ProcessError:
            self._revive()
            return self._call(annotation, method, *arguments)

    def change_overlay(self, method: str, path: str, *text: str) -> None:
        self.ask(None, method, path, *text)
        self._overlays.pop(path, None)
        self._overlays[path] = (method, path, *text)
        self.forget()

    def close(self) -> None:
        self._is_closed = True
        if self._process:
            self._process.close()

    def _revive(self) -> None:
        if self._is_closed:
            raise InvalidArgumentError("the project is closed")
        if not (self._process and self._process.is_usable()):
            self._start()

    def _start(self) -> str:
        if self._process:
            self._process.close()
        self.forget()
        self._process = Process()
        try:
            root: str = self._call(str, "open", self._options)
            for change in self._overlays.values():
                self._call(None, *change)
        except BaseException:
            self._process.kill()
            raise
        return root

    def _call(self, annotation: object, method: str, *arguments: object) -> Decoded:
        assert self._process
        call = {"method": method, "args": arguments, "forget": self._has_forgotten}
        line = json.dumps(call, default=self._types.encode)
        try:
            reply = self._process.exchange(line)
            self._has_forgotten = False
            if "error" not in reply:
                return self._types.decode(annotation, reply)
        except BaseException:
            # After a Ctrl-C or a time-out, the reply that is on its way would pass for the next one.
            self._process.kill()
            raise
        error = error_for(**reply["error"])
        if isinstance(error, InternalError | StaleTypeError):
            self.forget()
        raise error
