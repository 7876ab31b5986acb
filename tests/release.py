"""The source tree of the last release, from the project's history, to compare today's code with."""

import io
import shutil
import subprocess
import zipfile
from pathlib import Path

RELEASE = "adc48bd"


def unpacked(folder):
    """None without git or the history."""
    if not shutil.which("git"):
        return None
    command = ["git", "archive", "--format=zip", "-0", RELEASE]
    found = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True)
    if found.returncode:
        return None
    zipfile.ZipFile(io.BytesIO(found.stdout)).extractall(folder)
    return folder
