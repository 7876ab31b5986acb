# Builds a stand-alone app in dist/referee: uv run --group standalone pyinstaller resources/standalone.spec
import re
import sys
import sysconfig
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

root = Path(SPECPATH).parent
folders = [folder for folder in (root / "resources").iterdir() if folder.is_dir() and folder.name != "licences"]
data = [(str(folder), f"resources/{folder.name}") for folder in folders]
data += collect_data_files("qtawesome")


def licences():
    """Each with its place in the app: those that no package brings, Python's, and those of the packages."""
    yield from ((path, path.name) for path in (root / "resources" / "licences").iterdir())
    yield root / "resources" / "slayers" / "LICENSE.md", "Dungeonslayers.md"
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    yield next(path for place in places for path in place.glob("LICENSE.txt")), "Python.txt"
    for folder, name in copy_metadata("dungeon-referee", recursive=True):
        for path in Path(folder).rglob("*"):
            inside = path.relative_to(folder)
            if path.is_file() and re.search("(?i)licen[cs]e|copying|notice", str(inside)):
                yield path, Path(name.removesuffix(".dist-info"), inside)


analysis = Analysis(
    [str(root / "ui" / "__main__.py")],
    pathex=[str(root)],
    datas=data + copy_metadata("dungeon-referee"),
    hiddenimports=["resources"],
    excludes=["tkinter", "mypy", "pytest", "hypothesis", "setuptools"],
)
analysis.datas += [(str(Path("licences", name)), str(path), "DATA") for path, name in licences()]
code = PYZ(analysis.pure)
# On Windows a program has either a console or none, so the window and the command line get one each.
programs = [EXE(code, analysis.scripts, exclude_binaries=True, name="referee", console=sys.platform == "linux")]
if sys.platform == "win32":
    programs.append(EXE(code, analysis.scripts, exclude_binaries=True, name="referee-console"))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="referee")
if sys.platform == "darwin":
    campaign = {"CFBundleTypeName": "Referee campaign", "CFBundleTypeExtensions": ["referee"], "CFBundleTypeRole": "Editor"}
    facts = {"CFBundleDocumentTypes": [campaign], "NSHighResolutionCapable": True}
    BUNDLE(folder, name="Referee.app", bundle_identifier="dungeon-referee", info_plist=facts)
