# PyInstaller's recipe. `python -m tools.package` runs it, and PyInstaller supplies the names that are not imported.
import sys
from importlib.metadata import version

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from emoticon_app.packaged.start import CONSOLE, WINDOWED
from tools.package import contents
from tools.package.notices import write_notices

found = Analysis(
    [str(contents.ROOT / "emoticon_app/packaged/start.py")],
    pathex=[str(contents.ROOT)],
    hiddenimports=contents.own_modules() + [name for each in contents.WHOLE_PACKAGES for name in collect_submodules(each)],
    binaries=contents.own_libraries(),
    datas=contents.own_data()
    + contents.versions()
    + [file for each in contents.PACKAGES_WITH_DATA for file in collect_data_files(each)],
    excludes=list(contents.UNWANTED),
)
# pip's record of where a package came from names the builder's folder.
binaries, datas = found.binaries, [each for each in found.datas if not each[0].endswith("direct_url.json")]
if sys.platform == "linux":
    binaries, datas = contents.trimmed_for_linux(binaries, datas, lambda file: {name for name, _ in get_imports(file)})

code = PYZ(found.pure)
icon = None if sys.platform == "linux" else str(contents.ICON)
programs = [
    EXE(code, found.scripts, exclude_binaries=True, name=name, console=name == CONSOLE, icon=icon, upx=False)
    for name in (WINDOWED, CONSOLE)
]
folder = COLLECT(*programs, binaries, datas, name=WINDOWED, upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{WINDOWED}.app",
        icon=icon,
        bundle_identifier="app.emoticon.EmotiCon",
        version=version("emoticon-app"),
        info_plist={
            "CFBundleExecutable": WINDOWED,
            "LSBackgroundOnly": False,  # PyInstaller would set it, because of the console program
            "LSMinimumSystemVersion": "13.0",
            "NSHighResolutionCapable": True,
            "NSLocalNetworkUsageDescription": "EmotiCon streams the face to the computers that you name.",
            "NSMicrophoneUsageDescription": "EmotiCon moves the character's mouth with your voice, and records it in takes.",
        },
    )
write_notices((each[1] for each in [*found.pure, *found.scripts, *binaries, *datas] if each[1]), contents.WORK / "licences")
