# PyInstaller's recipe, which `python -m download` runs.
import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

from download import contents
from download.licences import libraries, licences
from download.start import CONSOLE, WINDOWED

here = Path(SPECPATH)
found = Analysis(
    [str(here / "start.py")],
    pathex=[str(here.parent)],
    datas=[(str(here.parent / name), name) for name in ("assets", "shaders", "examples/mods")],
    hiddenimports=contents.modules(),
    excludes=list(contents.LEFT_OUT),
    noarchive=True,  # Or each program would hold a copy of every module.
    # The compiled kernels are filed under a checksum of their sources.
    module_collection_mode={
        f"engine.wave.{name}": "py" for name in ("solvers.cpu", "grid", "hamiltonian")
    },
)
if sys.platform == "linux":
    # Every desktop has the rest, and an old copy would stop its graphics driver from loading.
    found.exclude_system_libraries(["libsqlite3*"])
used = libraries(Path(name).parts[0] for name, *_ in found.datas + found.binaries)
found.datas = [each for each in found.datas if "__pycache__" not in each[0]]
for name in (*used, "quantum-games"):  # For `doctor`. The rest of the metadata names this machine.
    for source, target in copy_metadata(name):
        found.datas.append((str(Path(target, "METADATA")), str(Path(source, "METADATA")), "DATA"))
found.datas = [
    each
    for each in dict.fromkeys(found.datas)
    if ".dist-info" not in each[0] or each[0].endswith("METADATA")
]

contents.icon().save(icon := str(Path(workpath, "icon.png")))
code = PYZ(found.pure)
programs = [
    EXE(code, found.scripts, exclude_binaries=True, name=name, console=name == CONSOLE, icon=icon)
    for name in (CONSOLE, WINDOWED)
]
folder = Path(DISTPATH, CONSOLE)
collected = COLLECT(*programs, found.binaries, found.datas, name=CONSOLE)
if sys.platform == "darwin":
    plist = {"CFBundleExecutable": WINDOWED, "CFBundleName": "Quantum games"}
    BUNDLE(collected, name=(app := f"{WINDOWED}.app"), icon=icon, info_plist=plist)
    shutil.rmtree(folder)
    folder.mkdir()
    Path(DISTPATH, app).rename(folder / app)
    (folder / CONSOLE).symlink_to(f"{app}/Contents/MacOS/{CONSOLE}")
(folder / "licences.txt").write_bytes(licences({*used, "pyinstaller"}))
shutil.copy(here / "README.txt", folder)
