"""The child process, which answers each line of JSON with another."""

import contextlib
import json
import os
import subprocess
import tempfile
import weakref
from typing import IO, cast

from _typewell import command

from ._errors import ProcessError
from ._values import Json

_SECONDS_TO_EXIT = 5
_LAST_WORDS_BYTES = 2000


class Process:
    """It ends when it is closed or collected, when Python exits, and at the end of its input if Python is killed."""

    def __init__(self) -> None:
        self._owner = os.getpid()
        # A pipe that nobody reads would fill up and stop the child.
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            # In a session of its own, it outlives a Ctrl-C that the caller survives.
            self._child = subprocess.Popen(
                [*command(), "--library"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
                start_new_session=True,
            )
        except OSError as error:
            self._errors.close()
            raise ProcessError(f"cannot start Node: {error}") from error
        self._input, self._output = cast(IO[bytes], self._child.stdin), cast(IO[bytes], self._child.stdout)
        self.close = weakref.finalize(self, _end, self._child, self._errors, self._owner)

    def is_usable(self) -> bool:
        """A fork must not share its parent's pipes."""
        return os.getpid() == self._owner and self.close.alive and self._child.poll() is None

    def exchange(self, line: str) -> Json:
        try:
            self._input.write(f"{line}\n".encode())
            self._input.flush()
            reply = self._output.readline()
        except OSError:
            reply = b""
        if not reply.endswith(b"\n"):
            raise ProcessError(self._account_of_end())
        try:
            return json.loads(reply)
        except ValueError:
            raise ProcessError(f"something else wrote to Typewell's output (see NODE_OPTIONS): {reply[:200]}") from None

    def kill(self) -> None:
        if self.is_usable():
            self._child.kill()
        self.close()

    def _account_of_end(self) -> str:
        status = self._child.wait()
        self._errors.seek(0)
        last_words = self._errors.read()[-_LAST_WORDS_BYTES:].decode(errors="replace")
        cause = f"by signal {-status}" if status < 0 else f"with status {status}"
        return f"Typewell's process ended {cause}\n{last_words}".strip()


def _end(child: subprocess.Popen[bytes], errors: IO[bytes], owner: int) -> None:
    if os.getpid() != owner:
        return
    with errors, contextlib.suppress(OSError), child:
        try:
            # Given the time, it saves its compiled code for the next start. A fork may hold its input open.
            child.communicate(b"\n", _SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            child.kill()
