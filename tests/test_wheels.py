import tomllib
from pathlib import Path

import pytest

from emoticon_app.version import VERSION
from tools.wheels import PYTHONS, SYSTEMS, without_wheel


def served(*wheels, name="thing", **more):
    """A letter for each system that can install it, on Python 3.11 and then on 3.12."""
    package = {"name": name, "sdist": {}, "wheels": [{"url": f"a/{name}-1-{each}.whl"} for each in wheels], **more}
    return " ".join(
        "".join(
            "-" if any(without_wheel([package], system, python)) else letter
            for letter, system in zip("WAIL", SYSTEMS, strict=True)
        )
        for python in PYTHONS
    )


@pytest.mark.parametrize(
    ("wheel", "expected"),
    [
        ("py3-none-any", "WAIL WAIL"),
        ("cp311-cp311-win_amd64", "W--- ----"),
        ("cp39-abi3-macosx_13_0_universal2", "-AI- -AI-"),
        ("cp312-cp312-macosx_10_13_x86_64", "---- --I-"),
        ("cp39-abi3-macosx_14_0_arm64", "---- ----"),
        ("cp39-abi3-manylinux_2_31_x86_64", "---L ---L"),
        ("cp39-abi3-manylinux_2_34_x86_64", "---- ----"),
    ],
)
def test_a_wheel_serves_only_the_systems_that_can_load_it(wheel, expected):
    assert served(wheel) == expected


def test_source_passes_only_where_it_is_known_to_be_pure_or_is_not_installed():
    assert served() == "---- ----"
    assert served(name="easyhid") == "WAIL WAIL"
    assert served(marker="sys_platform == 'darwin' and python_full_version >= '3.12'") == "WAIL W--L"


def test_the_app_and_its_wheel_have_one_version():
    assert tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]["version"] == VERSION
