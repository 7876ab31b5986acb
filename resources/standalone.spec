# Builds a stand-alone app in dist/referee: uv run --group standalone pyinstaller resources/standalone.spec
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

root = Path(SPECPATH).parent
fonts = Path(find_spec("qtawesome").origin).parent / "fonts"
data = [(str(folder), f"resources/{folder.name}") for folder in (root / "resources").iterdir() if folder.is_dir()]
data += [(str(font), "qtawesome/fonts") for font in fonts.glob("materialdesignicons6-*")]

analysis = Analysis(
    [str(root / "ui" / "__main__.py")],
    pathex=[str(root)],
    datas=data + copy_metadata("dungeon-referee"),
    hiddenimports=["resources"],
    excludes=["tkinter", "mypy", "pytest", "hypothesis", "setuptools"],
)
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="referee", hide_console="hide-early")
COLLECT(program, analysis.binaries, analysis.datas, name="referee")
