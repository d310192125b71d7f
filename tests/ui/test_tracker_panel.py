from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.support.tracking import free_port, repeating, udp
from tools import phones


def test_a_sender_is_connected_from_the_panel_and_its_share_is_slid(player):
    panel, port, status = player.window.docks.reveal("Tracker"), free_port(), player.window.status.trackers
    fields = panel.form.fields
    assert not any(each.isVisible() for each in (fields["Address"], panel.sliders["tracker"], status))
    fields["Source"].setCurrentText("VMC")
    fields["Address"].selectAll()
    QTest.keyClicks(fields["Address"], str(port))
    QTest.keyClick(fields["Address"], Qt.Key.Key_Return)
    player.until(lambda: f"127.0.0.1 and port {port}" in panel.steps.text() and "✕" in status.text())
    with udp() as sender, repeating(sender, [phones.vmc({"mouthSmileLeft": 1})], ("127.0.0.1", port)):
        player.until(lambda: panel.status.text().startswith("A face from") and "●" in status.text())
        panel.options.fields["Mirror"].click()
        player.reaches("tracked.mouthSmileRight", 1)
        mouth = panel.sliders["tracker.mouth"]
        player.drag(mouth, (mouth.width() - 5, mouth.height() / 2), (0, mouth.height() / 2))
        player.reaches("tracker.mouth", 0)
    assert player.workspace.show.now.tracker.mix == {"tracker.mouth": 0}
