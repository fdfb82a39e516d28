"""Runs a test's program in a process of its own."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import oriel

SEARCH_PATH = os.pathsep.join([str(Path(__file__).parent), str(Path(oriel.__file__).parents[1])])
# This is only against hangs.
TIMEOUT_SECONDS = 240


def run_python(program, *arguments, launcher=(), **variables):
    """Returns the lines that it prints. It must exit with 0. A variable that is None is removed."""
    environment = {**os.environ, "PYTHONPATH": SEARCH_PATH, **variables}
    command = [*launcher, sys.executable, "-B", "-u", "-c", textwrap.dedent(program), *map(str, arguments)]
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen(
            command,
            env={name: value for name, value in environment.items() if value is not None},
            stdout=output,
            start_new_session=True,
        )
        try:
            process.wait(TIMEOUT_SECONDS)
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        output.seek(0)
        printed = output.read()
    assert process.returncode == 0, printed
    return printed.splitlines()
