"""Measuring a command that needs a terminal."""

import contextlib
import os
import pty
import subprocess
import termios

from harness import cpu_seconds_at_exit


def cpu_seconds_in_terminal(command: list[str], keys: bytes) -> float:
    """User and system time of one run. The keys are typed once the command has begun to draw."""
    ours, its = pty.openpty()
    termios.tcsetwinsize(its, (40, 120))
    child = subprocess.Popen(command, stdin=its, stdout=its, stderr=subprocess.DEVNULL, start_new_session=True)
    os.close(its)
    # Reading fails when the command has closed its side.
    with open(ours, "r+b", buffering=0) as terminal, contextlib.suppress(OSError):
        terminal.read(1)
        terminal.write(keys)
        terminal.read()
    return cpu_seconds_at_exit(child, 0)
