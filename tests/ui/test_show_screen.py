import pickle
from types import SimpleNamespace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from emoticon_app.live.ipc.messages import UseSetup
from emoticon_app.performance.cues import Cue
from emoticon_app.ui.stage.relay import Relay
from tests.support.faces import rising_take
from tests.support.network import address_of, receiver

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier


def show_mode_plays_from_every_window_and_asks_without_a_dialog(player, monkeypatch):
    window, workspace, screen = player.window, player.workspace, player.window.show_screen

    def click(board, name):
        player.until(lambda: name in board.buttons)
        player.drag(board, (board.buttons[name][0].center() * board.scale).toTuple())

    cues = [Cue(name=name, mix={name: 1}, fade=0, notes="<b>wait " * 200) for name in ("joy", "fear", "anger")]
    workspace.show.change("Cues", cues=cues, go_guard=0)
    player.press(Key.Key_G)
    player.until(lambda: player.value("joy") > 0.5)
    window.menuBar().findChild(QMenu).popup(window.pos())
    QTest.keyClick(window.windowHandle(), Key.Key_Escape)
    player.until(lambda: player.value("joy") < 0.4 and not QApplication.activePopupWidget())

    size = window.size()
    player.press(Key.Key_F9)
    player.press(Key.Key_C)
    player.press(Key.Key_O, CONTROL)
    assert screen.messages.news == "Locked in show mode: Open take…" and len(workspace.cues.all) == 3
    window.close()
    player.press(Key.Key_Space)
    player.until(lambda: workspace.cues.current.name == "fear")
    assert window.isVisible() and screen.messages.question and not QApplication.activeModalWidget()
    assert window.size() == size and window.face.width() > screen.cues.width() > 400
    click(screen.messages, "Stay")
    click(screen.cues, "GO")
    player.until(lambda: workspace.cues.current.name == "anger")

    # The stage's end of the wire, in this process.
    stage, sent = QWidget(), []
    Relay(stage, SimpleNamespace(send=lambda message: sent.append(pickle.loads(pickle.dumps(message)))), "")
    monkeypatch.setattr(window.stage, "complaints", lambda: [sent.pop(0) for _ in list(sent)])
    QTest.keyPress(stage, Key.Key_2)
    player.until(lambda: player.value("trust") > 0.3)
    QTest.keyRelease(stage, Key.Key_2)
    QTest.keyClick(stage, Key.Key_Escape)
    player.until(lambda: max(player.value("trust"), player.value("anger")) < 0.2)

    player.press(Key.Key_F9)
    assert workspace.show_mode.on
    player.press(Key.Key_Return, CONTROL)
    assert not workspace.show_mode.on and window.mixer.isVisible() and not screen.cues.isVisible()


def opening_an_editor_changes_neither_the_stage_nor_a_stream(player, recipe):
    window, workspace, sent = player.window, player.workspace, []
    workspace.takes.add(workspace.takes.new(rising_take(recipe)))
    with receiver() as udp:
        workspace.show.change("Stream", outputs={"livelink": address_of(udp)})
        # The stage and the streams know only what the engine is sent, and the production.
        workspace.engine.link.send = sent.append
        production = window._production()
        for title in ("Expressions", "Variety", "Pose", "Rig"):
            panel = window.docks.reveal(title)
            player.pause(0.02)
        for page in range(panel.tabs.count()):
            panel.tabs.setCurrentIndex(page)
            player.pause(0.02)
        window.editing.toggle()
        player.pause(0.02)
        # The variants may arrive meanwhile, as they do after every start.
        assert all(isinstance(each, UseSetup) and each.setup.show is workspace.show.now for each in sent)
        assert window._production() == production
        del workspace.engine.link.send


def test_a_window_before_an_audience(player, recipe, monkeypatch):
    """One window for both, since opening it costs more than either."""
    show_mode_plays_from_every_window_and_asks_without_a_dialog(player, monkeypatch)
    opening_an_editor_changes_neither_the_stage_nor_a_stream(player, recipe)
