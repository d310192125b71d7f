import itertools
import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from emoticon_app import Face
from emoticon_app.channels.events import FireCue
from emoticon_app.channels.layout import LEAD, STANDARD, column_of, columns_of
from emoticon_app.channels.names import EMOTIONS, VARIANT_AXES
from emoticon_app.emotion.plutchik import DYADS, WORDS
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.displays import DISPLAYED_WORDS, DisplayTable, load_displays
from emoticon_app.facs.pose import GAZE_RANGE, named_units, sided_units
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.formats.native.take_file import read_take, write_take
from emoticon_app.performance.cues import Cue, mix_of
from emoticon_app.performance.evaluate import evaluate, pose_of
from emoticon_app.performance.hands import Hands
from tests.support.commands import succeed_here
from tests.support.faces import rising_take, units_of
from tools.blind_round import drawn_round, misses, write_round

SAMPLES = Path(__file__).parents[1] / "samples"


def rows_of(emotions, fuse):
    rows = np.tile(STANDARD.rest[LEAD], (*emotions.shape[:-1], 1))
    rows[..., columns_of(EMOTIONS)], rows[..., column_of("fuse")] = emotions, fuse
    return rows


def everything(pose):
    """Angles count 1 for 30 degrees."""
    angles = np.concatenate([pose.head, pose.gaze, pose.lean[..., None]], axis=-1) / np.radians(30)
    return np.concatenate([pose.units.reshape(*pose.lean.shape, -1), pose.signs, angles], axis=-1)


def test_each_word_shows_its_display_as_written(recipe):
    assert len(DISPLAYED_WORDS) == 28 + 16
    for word in DISPLAYED_WORDS:
        pose, display = pose_of(WORDS[word], recipe), recipe.display_table.words[word]
        assert pose.units == pytest.approx(recipe.expressions.limited(sided_units(display.units)), abs=1e-3), word
        assert pose.signs == pytest.approx(display.signs.row(), abs=1e-3), word
        angles = [display.posture.get(name, 0) for name in ("yaw", "pitch", "roll", "gaze_x", "gaze_y")]
        assert np.degrees([*pose.head, *pose.head[:2] + pose.gaze]) == pytest.approx(angles, abs=0.05), word
        assert (np.abs(pose.gaze) <= GAZE_RANGE).all()


def test_displays_follow_what_is_published(recipe):
    pride, contempt, shame = (pose_of(WORDS[word], recipe) for word in ("pride", "contempt", "shame"))
    assert not {"au4", "au9", "au10"} & named_units(pride.units).keys() and pride.head[1] > np.radians(10)
    assert named_units(contempt.units).keys() & {"au14.left", "au14.right"} and contempt.head[1] > 0
    assert shame.head[1] < np.radians(-15) and shame.gaze[1] < 0 and shame.signs[1] > 0.5


def test_no_two_words_are_alike(recipe):
    faces = {word: everything(pose_of(mix, recipe)) for word, mix in WORDS.items()}
    for first, second in itertools.combinations(faces, 2):
        assert np.linalg.norm(faces[first] - faces[second]) > 0.45, (first, second)


def test_the_basic_eight_and_an_unfused_face_are_the_expression_tables(recipe):
    bare = replace(recipe, display_table=DisplayTable())
    for mix in (*(WORDS[emotion] for emotion in EMOTIONS), {"joy": 0.6, "anger": 0.6}):
        assert everything(pose_of(mix, recipe)) == pytest.approx(everything(pose_of(mix, bare)), abs=1e-5)
    # Beside a fused row, an unfused one is untouched to the last bit.
    rows = rows_of(np.random.default_rng(0).uniform(0, 0.7, (200, 8)) ** 2, np.arange(200) % 2)
    assert np.array_equal(everything(evaluate(rows, recipe))[::2], everything(evaluate(rows, bare))[::2])


def test_fuse_goes_straight_from_the_sum_to_the_display(recipe):
    faces = [units_of(recipe, **WORDS["pride"] | {"fuse": fuse}) for fuse in (0, 0.5, 1)]
    assert [face.get("au4", 0) for face in faces] == pytest.approx([1, 0.5, 0], abs=1e-3)


def test_a_dyad_grows_with_its_strength(recipe):
    chins = [pose_of({"joy": each, "anger": each, "fuse": 1}, recipe).head[1] for each in (0, 1 / 3, 2 / 3, 1)]
    assert np.array(chins) / chins[2] == pytest.approx([0, 0.5, 1, 1.15], abs=1e-3)


def test_three_emotions_show_the_mean_of_their_dyads(recipe):
    head = pose_of(WORDS["love"] | WORDS["delight"], recipe).head
    heads = [pose_of(WORDS[word], recipe).head for word in ("love", "delight", "curiosity")]
    assert head == pytest.approx(np.mean(heads, axis=0), abs=1e-5)


def test_the_evil_grin_never_shows_through_when_pride_fades_as_a_whole(recipe):
    for share in np.linspace(0, 1, 21):
        assert "au4" not in units_of(recipe, **{name: share * value for name, value in WORDS["pride"].items()})


@pytest.mark.parametrize("fuse", [0.3, 1])
def test_the_face_never_jumps_whichever_emotions_lead(recipe, fuse):
    random = np.random.default_rng(7)
    # Tours of mixes of none to four emotions, so that they cross neutral and every kind of tie.
    places = random.permuted(np.tile(np.arange(8), (60, 1)), axis=1)
    stops = random.uniform(0, 1, (60, 8)) * (places < random.integers(0, 5, (60, 1)))
    stops[::6] *= 0.05
    for start, end in itertools.pairwise(stops):
        faces = everything(evaluate(rows_of(np.linspace(start, end, 801), fuse), recipe))
        if (steps := np.abs(np.diff(faces, axis=0)).max(axis=1)).max() > 0.002:
            # A slope shrinks when it is looked at more closely, and a jump does not.
            ends = np.linspace(start, end, 801)[steps.argmax() :][:2]
            closer = everything(evaluate(rows_of(np.linspace(*ends, 21), fuse), recipe))
            assert np.abs(np.diff(closer, axis=0)).max() < steps.max() / 5 and steps.max() < 0.03


def test_one_row_and_many_agree(recipe):
    random = np.random.default_rng(1)
    rows = rows_of(random.uniform(0, 1, (5, 2, 8)) ** 4, random.uniform(0, 1, (5, 2)))
    one_by_one = [[everything(evaluate(row, recipe)) for row in pair] for pair in rows]
    assert everything(evaluate(rows, recipe)) == pytest.approx(np.array(one_by_one), abs=1e-5)


def test_variants_move_a_displays_own_units_more_than_others(recipe):
    feelings = np.array([WORDS["pride"].get(emotion, 0) for emotion in (*EMOTIONS, "sleepy")], np.float32)
    variants = np.random.default_rng(2).uniform(-1, 1, (50, len(EMOTIONS), VARIANT_AXES)).astype(np.float32)
    many, nothing = np.tile(feelings, (50, 1)), np.zeros((50, 9), np.float32)
    varied, unvaried = recipe.expressions.units(many, variants), recipe.expressions.units(many)
    units = recipe.displays.fused(many, np.ones(50, np.float32), varied, nothing[:, :6], nothing[:, 6:], unvaried)[0]
    used = sided_units(recipe.display_table.words["pride"].units) > 0
    assert units[:, used].std(axis=0).max() > 0.1 and units[:, ~used].max() <= 0.3 + 1e-6


def test_cues_take_fuse_from_the_face_and_fade_it_without_a_pop(recipe):
    assert mix_of(STANDARD.row(WORDS["pride"]), STANDARD)["fuse"] == 1
    mixes = [WORDS["pride"], {"joy": 0.6, "anger": 0.6}, WORDS["shame"], {"fear": 1}, WORDS["ecstasy"], {}]
    hands = Hands(recipe.table)
    hands.cues.use([Cue(name="", mix=mix) for mix in mixes])
    rows = [hands.step([] if tick else [FireCue(cue)])[LEAD] for cue in range(1, 7) for tick in range(200)]
    assert np.abs(np.diff(everything(evaluate(np.array(rows), recipe)), axis=0)).max() < 0.1


def test_only_strong_feelings_bring_signs_and_a_hand_overrides_them(recipe):
    def signs(**channels):
        return pose_of(channels, recipe).signs.tolist()

    assert signs(**dict.fromkeys(EMOTIONS, 0.7)) == [0, 0, 0]
    assert (signs(sadness=0.85)[0], signs(sadness=1)[0]) == pytest.approx((0.5, 1), abs=1e-5)
    assert signs(fear=1)[1] < 0 < signs(anger=1)[1] and signs(sadness=1)[2] < 0 < signs(fear=1)[2]
    assert signs(sadness=1, joy=1, tears=-1)[0] == 0


def test_a_take_keeps_its_displays_and_an_older_one_has_no_signs(recipe, home, tmp_path):
    write_take(rising_take(recipe), path := tmp_path / "a.emotake")
    home.mkdir(exist_ok=True)
    shutil.copy(SAMPLES / "v2" / "displays.toml", home)
    assert read_take(path).recipe.display_table == recipe.display_table != load_displays()
    old = read_take(SAMPLES / "v1" / "take.emotake").recipe
    assert not any(pose_of(mix, old).signs.any() for mix in (*WORDS.values(), dict.fromkeys(EMOTIONS, 1)))


def test_a_users_file_overrides_word_by_word(recipe, home):
    home.mkdir(exist_ok=True)
    shutil.copy(SAMPLES / "v2" / "displays.toml", home)
    own = default_recipe()
    assert units_of(own, **WORDS["pride"]) == {"au2.left": 0.8, "au12": 0.4}
    assert pose_of({"anger": 1}, own).signs == pytest.approx([0.5, 0, 0])
    for mix in (WORDS["shame"], {"sadness": 1}):
        assert np.array_equal(everything(pose_of(mix, own)), everything(pose_of(mix, recipe)))


def test_a_characters_changed_form_takes_its_words_place(recipe):
    table = recipe.table.with_expression("joy", recipe.table.feelings["joy"].changed(intense={"au28": 0.5}))
    own = replace(recipe, table=table, display_table=load_displays(table))
    assert units_of(own, **WORDS["ecstasy"]) == {"au28": 0.5}
    assert own.display_table.words.keys() == set(DISPLAYED_WORDS) - {"ecstasy"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[words.prid]\nunits = {}", "words.prid: .*did you mean pride"),
        ("[words.joy]\nunits = {}", "words.joy: .*expressions.toml"),
        ("[words.pride]\nposture = { pitch = 3 }", "words.pride.units"),
        ("[words.pride]\nunits = { au12 = 2 }", "words.pride.units.au12"),
        ("[words.pride]\nunits = { au112 = 1 }", "did you mean au12"),
        ("[words.pride]\nunits = {}\nposture = { pich = 3 }", "words.pride.posture.pich: .*did you mean pitch"),
        ("[signs]\nfear = { tears = nan }", "signs.fear.tears"),
        ("signs_from = 1", "signs_from"),
        ("version = 2", "newer EmotiCon"),
        ("[words.pride", "not valid TOML"),
    ],
)
def test_a_broken_file_is_named_with_its_key(home, text, message):
    home.mkdir(exist_ok=True)
    (home / "displays.toml").write_text(text)
    with pytest.raises(EmoticonError, match=f"displays.toml: .*{message}"):
        load_displays()


def test_a_word_sets_fuse_and_a_later_value_wins():
    face = Face()
    summed = face.set(joy=2 / 3, anger=2 / 3).action_units()
    assert face.set("pride").action_units() != summed == face.set("pride", fuse=0).action_units()
    told, bearing = json.loads(succeed_here("pose", "shame", "--json")), face.reset().set("shame").bearing()
    assert told["channels"]["fuse"] == 1 and {key: told[key] for key in ("head", "gaze", "signs")} == bearing
    assert told["head"]["pitch"] < -15 and told["gaze"]["y"] < 0 and told["signs"]["blush"] > 0.5


def test_a_blind_round_is_seeded_unlabelled_and_scored(opengl, tmp_path):
    key = drawn_round(1)
    assert key == drawn_round(1) != drawn_round(2) and len(set(key.values())) == 24
    assert [len(set(each)) for each in zip(*key.values(), strict=True)] == [12, 2]
    answers = "\n".join(f"{int(number)}. {word.title()}" for number, (word, _) in list(key.items())[2:])
    assert len(misses(key, answers + "\n01.png: neutral")) == 2
    write_round(drawn_round(1, ["ada"], list(DYADS)[:2]), folder := tmp_path / "round", 32)
    assert sorted(path.name for path in folder.iterdir()) == ["01.png", "02.png", "task.txt"]
