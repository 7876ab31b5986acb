"""The `referee` command, run in this process or as a real one."""

import io
import json
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from referee.console import cli

COMMAND = [sys.executable, "-m", "ui"]


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


def referee(*arguments, typed="", open_window=None):
    out, err, keyboard = io.StringIO(), io.StringIO(), sys.stdin
    sys.stdin = io.TextIOWrapper(io.BytesIO(typed if isinstance(typed, bytes) else typed.encode()))
    try:
        with redirect_stdout(out), redirect_stderr(err):
            status = cli.main([str(argument) for argument in arguments], open_window, None)
    except SystemExit as stop:
        status = stop.code
    finally:
        sys.stdin = keyboard
    return Ran(status, out.getvalue(), err.getvalue())


def real_referee(*arguments, typed="", **options):
    done = subprocess.run([*COMMAND, *arguments], input=typed, capture_output=True, encoding="utf-8", **options)
    return Ran(done.returncode, done.stdout, done.stderr)
