import socket

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from emoticon_app.workspace.picture.health import PAGE
from tests.support.picture import ask, still


def test_the_picture_goes_out_from_the_panel_through_a_busy_port_and_a_crash(player):
    panel, show, output = player.window.docks.reveal("Outputs"), player.workspace.show, player.workspace.picture
    row, alarms = panel.picture.outlets[PAGE], []
    player.workspace.user.alarmed.connect(alarms.append)
    show.change(None, picture={"size": "160x90"})
    assert not row.address.isVisible() and output.process is None
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        QTest.keyClicks(field := panel.form.fields["Picture out on"], str(port))
        QTest.keyClick(field, Qt.Key.Key_Return)
        player.until(lambda: f"cannot listen on 127.0.0.1:{port}" in panel.picture.problems.text())
    player.until(lambda: row.state.text() == "nobody receiving")
    player.click(row.copy)
    assert QApplication.clipboard().text() == f"http://127.0.0.1:{port}/" and len(alarms) == 1

    output.process.kill()
    player.until(lambda: len(alarms) == 2 and not output.problems)
    with ask(port, "/frames"):
        player.until(lambda: row.state.text() == "1 receiving")
        assert still(port)[0, 0, 3] == 0
        show.change("Green", stage=show.now.stage.changed(colour="#00ff00"))
        player.until(lambda: still(port)[0, 0].tolist() == [0, 255, 0, 255])
    show.change("Off", picture={})
    player.until(lambda: output.process.exitcode is not None and not row.address.isVisible())
