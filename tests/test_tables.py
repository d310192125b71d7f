import pytest

from emoticon_app.errors import EmoticonError
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.files import bundled
from tests.support.faces import units_of


def edited_copy(home, name, old, new):
    text = bundled(f"assets/{name}").read_text()
    assert old in text
    home.mkdir(exist_ok=True)
    (home / name).write_text(text.replace(old, new, 1))


def test_a_users_copy_overrides_the_bundled_table(home):
    edited_copy(home, "expressions.toml", "intense = { au12 = 1.0,", "intense = { au28 = 0.5, au12 = 1.0,")
    assert units_of(default_recipe(), joy=1)["au28"] == 0.5


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("expressions.toml", "intense = { au12 = 1.0", "intense = { au12 = 7", "feelings.joy.intense.au12"),
        ("expressions.toml", "intense = { au12 =", "intense = { au112 =", "did you mean au12"),
        ("expressions.toml", "version = 2", "version = 3", "newer EmotiCon"),
        ("expressions.toml", "[feelings.joy]", "[feelings.joy", "not valid TOML"),
        ("circumplex.toml", "joy = 10", "", "joy is missing"),
        ("circumplex.toml", "joy = 10", "joy = nan", "anchors.joy"),
    ],
)
def test_errors_name_the_file_and_the_key(home, name, old, new, message):
    edited_copy(home, name, old, new)
    with pytest.raises(EmoticonError, match=f"{name}: .*{message}"):
        default_recipe()
