# Builds a stand-alone app in dist/referee: uv run --group standalone pyinstaller resources/standalone.spec
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

root = Path(SPECPATH).parent
data = [(str(folder), f"resources/{folder.name}") for folder in (root / "resources").iterdir() if folder.is_dir()]
data += collect_data_files("qtawesome")

analysis = Analysis(
    [str(root / "ui" / "__main__.py")],
    pathex=[str(root)],
    datas=data + copy_metadata("dungeon-referee"),
    hiddenimports=["resources"],
    excludes=["tkinter", "mypy", "pytest", "hypothesis", "setuptools"],
)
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
