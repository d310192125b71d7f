import shutil

from PySide6.QtCore import qInstallMessageHandler

from emoticon_app.offline.actor import open_actor


def test_a_panel_opens_without_a_word_from_qt(player):
    said = []
    before = qInstallMessageHandler(lambda *message: said.append(message[2]))
    try:
        player.window.docks.reveal("Outputs")
        player.pause(0.1)
    finally:
        qInstallMessageHandler(before)
    assert not [each for each in said if "Negative sizes" in each]


def test_a_wrong_guess_is_mended_in_two_clicks_from_the_warning(player, shared, tmp_path):
    notice, console = player.window.rig_notice, player.workspace.console
    assert not notice.isVisible()
    path = shutil.copyfile(shared / "data/faults/rigs/names-numbered.glb", tmp_path / "a&b.glb")
    player.workspace.cast.use([open_actor(str(path))])
    assert notice.isVisible() and notice.text.text().startswith("a&b.glb: ")
    player.click(notice.mend)
    page = player.window.docks.built["Rig"].by_eye
    player.click(page.guess_tiles["au12"])
    player.until(lambda: all(tile.picture for tile in (page.wanted, *page.tiles)))
    assert page.tiles[0].accessibleName().startswith("guess") and page.wanted.captions[1] == "au12"
    assert len({tile.picture.tobytes() for tile in page.tiles}) == len(page.tiles)
    chosen = page.tiles[1].captions
    player.click(page.tiles[1])
    bound = console.character.own.shapes
    assert all(bound[each].gains for each in chosen) and not bound["Key 3"].gains
    player.click(notice.dismiss)
    assert not notice.isVisible()
