"""What a build of the double-click app asks of the environment. `tools.package.check` tries a real one."""

from tools.package.contents import versions


def test_the_extras_that_stay_out_are_neither_needed_nor_listed():
    listed = {folder.partition("-")[0].lower() for _, folder in versions()}
    assert {"emoticon_app", "numpy", "ufbx"} <= listed and listed.isdisjoint({"cyndilib", "mediapipe"})
