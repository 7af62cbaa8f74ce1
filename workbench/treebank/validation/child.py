"""Runs the validator in a child process. On a thread it would hold the GIL and stall the window."""

import pickle
import subprocess
import sys
import weakref
from contextlib import suppress
from functools import lru_cache

from workbench.errors import WorkbenchError
from workbench.locations import IMPORT_ROOT
from workbench.treebank.validation.problem import Verdict


class ValidatorProcess:
    """The child ends with this object, and with its parent: it stops when its input closes."""

    def __init__(self) -> None:
        self._child = subprocess.Popen(
            [sys.executable, "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=IMPORT_ROOT,
        )
        self.close = weakref.finalize(self, _end, self._child)

    def check(self, sources: list[str], language: str) -> list[Verdict]:
        """Waits without holding the interpreter's lock. Another thread may `close` meanwhile."""
        requests, answers = self._child.stdin, self._child.stdout
        assert requests
        assert answers
        try:
            pickle.dump((sources, language), requests)
            requests.flush()
            return pickle.load(answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise WorkbenchError(
                "The validator has stopped. Turn validation on again to restart it."
            ) from None


def _end(child: "subprocess.Popen[bytes]") -> None:
    child.kill()
    with suppress(OSError), child:  # Leaving the block closes the pipes and waits.
        pass


def _serve() -> None:
    from workbench.treebank.validation.official import Checker

    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # A stray print must not land among the answers.
    checker_for = lru_cache(maxsize=1)(Checker)
    with suppress(EOFError):
        while True:
            sources, language = pickle.load(requests)
            pickle.dump([checker_for(language).check(source) for source in sources], answers)
            answers.flush()


if __name__ == "__main__":
    _serve()
