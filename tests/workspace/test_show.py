import pytest

from emoticon_app.channels.events import SetDesk
from emoticon_app.channels.targets import CUE_ID, press_of
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.pose import named_units
from emoticon_app.facs.recipe import recipe_of
from emoticon_app.formats.native.rated_sets import own_ratings_path
from emoticon_app.formats.native.ratings_csv import read_ratings
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.inputs.bindings import Binding
from emoticon_app.inputs.status import Learned
from emoticon_app.live.show import read_show
from emoticon_app.workspace.character.expressions import ExpressionEditor
from emoticon_app.workspace.character.mapping import MappingEditor
from emoticon_app.workspace.character.variety import Variety
from tests.support.workspace import CANCEL, value_at


def test_cues_are_saved_with_the_show_and_a_learned_pad_follows_its_cue(animator, workspace, tmp_path):
    animator.do("show.save-as", path := tmp_path / "a.emoshow")
    animator.do("cue.add")
    animator.move_fader("anger", 1)
    animator.do("cue.add")
    neutral, rage = workspace.cues.all
    workspace.devices.learn(target := CUE_ID + rage.id)
    workspace.devices.hear(Learned(target, "Pads", Binding(message="note", number=36, target=target)))
    workspace.cues.move_before(rage.id, 0)
    saved = read_show(path)
    assert saved.cues == (rage, neutral) and workspace.devices.title_of(target) == "cue 2, rage"
    animator.move_fader("anger", 0)
    animator.engine.send(press_of(saved.controls.of("Pads").bindings[0].target))
    animator.reaches("anger", 1, 0.02)
    assert workspace.cues.current_id == rage.id
    with pytest.raises(EmoticonError, match="has been deleted"):
        workspace.cues.update("gone")


def test_a_mapping_is_a_draft_until_it_is_saved(animator, workspace):
    editor = MappingEditor(workspace.console)
    animator.move_fader("joy", 1)
    editor.choose_shape(shape := editor.character.mapping.names[0])
    editor.try_control("au12", 0)
    editor.set_gain(0.37)
    assert editor.unsaved and editor.character.own.shapes[shape].gains["au12"] == 0.37
    animator.do("rig.kofi", CANCEL)
    assert editor.character.name == "ada" and editor.unsaved and shape not in open_character().own.shapes
    editor.save()
    assert not editor.unsaved and open_character().own.shapes[shape].gains["au12"] == 0.37


def test_an_expression_is_previewed_and_belongs_to_one_character(animator, workspace):
    def nose(name):
        return recipe_of(name).table.feelings["joy"].intense.get("au9", 0)

    editor = ExpressionEditor(workspace.console)
    editor.choose("joy", "intense")
    editor.set_previewing(True)
    editor.set_unit("au9", None, 0.8)
    animator.until(lambda: named_units(workspace.console.pose.units).get("au9", 0) > 0.7)
    assert nose("ada") == 0
    editor.save()
    assert (nose("ada"), nose("mei")) == (0.8, 0)
    assert animator.engine.setup.recipe.table.feelings["joy"].intense["au9"] == 0.8
    editor.reset()
    animator.do("rig.kofi", "Save")
    assert nose("ada") == 0 and workspace.console.character.name == "kofi"


def test_faces_are_rated(workspace):
    rated = Variety(workspace.services, workspace.console, workspace.show).rated_set()
    rated.show_next()
    for label in ("none", "intense"):
        rated.rate(label)
    assert read_ratings(own_ratings_path("ada", "joy")).labels == ("none", "intense")


def test_a_partner_joins_takes_the_controls_and_leaves(animator, workspace):
    console = workspace.console
    workspace.cast.change_partner()
    animator.finish_jobs()
    animator.do("switch")
    animator.until(lambda: console.role)
    console.play(SetDesk("fear", 1))
    animator.reaches("partner.fear", 1)
    assert animator.now.value("fear") == 0 and (console.character.name, len(console.poses)) == ("kofi", 2)
    workspace.cast.remove_partner()
    assert (console.role, len(console.poses)) == (0, 1)


def test_a_cue_or_a_key_leaves_out_the_partners_own_reaction(animator, workspace):
    workspace.cast.change_partner(reacts="mirror", delay=0, strength=0.4)
    animator.finish_jobs()
    animator.move_fader("joy", 1)
    animator.until(lambda: animator.now.value("partner.joy") > 0.2)
    animator.do("cue.add")
    animator.do("key.pose")
    assert workspace.cues.all[0].mix == pytest.approx({"joy": 1}, abs=0.01)
    assert animator.takes.take.channels == ("joy",) and value_at(animator.takes.current, "joy", 0) > 0.99
