"""A dark theatre, and one colour per emotion."""

import zlib

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from emoticon_app.channels.names import own_name

STAGE, PANEL, WELL, LINE = "#16181d", "#1d2027", "#101216", "#30343e"
TEXT, DIM, ACCENT, ALERT = "#e4e6eb", "#9299a6", "#8fb8ff", "#ff5a5f"
# Plutchik's hues, lifted to read on black.
COLOURS = {
    "joy": "#ffd84d",
    "trust": "#a9e05c",
    "fear": "#35c48d",
    "surprise": "#45c4ee",
    "sadness": "#6489ff",
    "disgust": "#bd7cf5",
    "anger": "#ff5d6c",
    "anticipation": "#ff9e45",
    "valence": "#f0f2f5",
    "arousal": "#f5a9d0",
}
_PLAIN = ("", "master", "sleepy", "fuse")
_AXES = {"pitch": "#ff8a80", "yaw": "#8be28b", "roll": "#8fb0ff", "x": "#5fe0cf", "y": "#ffb37a"}

_STYLE = f"""
QMainWindow::separator {{ background: {WELL}; width: 3px; height: 3px; }}
QDockWidget {{ color: {DIM}; font-size: 11px; font-weight: bold; }}
QDockWidget::title {{ background: {PANEL}; padding: 3px 8px; }}
QMenuBar, QStatusBar {{ background: {WELL}; }}
QMenu {{ background: {PANEL}; border: 1px solid {LINE}; }}
QMenu::item:selected {{ background: #3d5484; }}
QMenu::separator {{ background: {LINE}; height: 1px; margin: 3px 6px; }}
QStatusBar::item {{ border: none; }}
QToolTip {{ background: {WELL}; color: {TEXT}; border: 1px solid {LINE}; padding: 4px; }}
QToolButton, QPushButton {{ background: #2a2e37; border: 1px solid {LINE}; border-radius: 4px; padding: 3px 9px; }}
QToolButton:hover, QPushButton:hover {{ background: #363b47; }}
QToolButton:focus, QPushButton:focus {{ border-color: {ACCENT}; }}
QToolButton:checked, QPushButton:checked {{ background: #3d5484; }}
QToolButton:disabled, QPushButton:disabled {{ background: {PANEL}; color: #5b616d; }}
QFileDialog QToolButton {{ background: {DIM}; padding: 2px; }}
QToolButton#mute, QToolButton#solo, QToolButton#arm {{ padding: 0; font-size: 9px; color: {DIM}; border-radius: 2px; }}
QToolButton#mute:checked, QToolButton#solo:checked {{ background: {TEXT}; color: black; font-weight: bold; }}
QToolButton#gesture {{ padding: 2px 3px; color: {DIM}; background: {STAGE}; }}
QToolButton#gesture:hover {{ color: {TEXT}; }}
QToolButton#gesture:checked {{ background: {ACCENT}; color: black; }}
QToolButton#arm:checked {{ background: {ALERT}; color: black; font-weight: bold; }}
QToolButton#record:checked, QToolButton#overdub:checked {{ background: #a32328; }}
QHeaderView::section {{ background: {PANEL}; color: {DIM}; border: none; padding: 1px; font-size: 11px; }}
QTableView::indicator {{ width: 10px; height: 10px; border: 1px solid {DIM}; }}
QTableView::indicator:checked {{ background: {ACCENT}; }}
QTableView::indicator:indeterminate {{ border: 3px solid {ACCENT}; width: 6px; height: 6px; }}
QCheckBox::indicator:unchecked {{ width: 11px; height: 11px; border: 1px solid #585f6e; }}
QTabBar::tab {{ background: {WELL}; color: {DIM}; padding: 4px 7px; }}
QTabBar::tab:selected {{ background: {PANEL}; color: {TEXT}; }}
"""


def colour_of(channel: str, alpha: float = 1.0) -> QColor:
    """A channel that has none of its own gets one from its name, so that it is the same in every take."""
    name = own_name(channel)
    own = COLOURS.get(name) or _AXES.get(name.rpartition(".")[2]) or "#aab2c0" * (name in _PLAIN)
    colour = QColor(own) if own else QColor.fromHsv(zlib.crc32(name.encode()) % 24 * 15, 105, 235)
    colour.setAlphaF(alpha)
    return colour


def sized_font(pixels: int, *, bold: bool = False) -> QFont:
    font = QApplication.font()
    font.setPixelSize(pixels)
    font.setBold(bold)
    return font


def apply_theme(application: QApplication) -> None:
    application.setStyle("Fusion")
    application.setFont(sized_font(12))
    palette, role = QPalette(QColor("#2a2e37"), QColor(PANEL)), QPalette.ColorRole
    colours = {
        role.Base: WELL,
        role.AlternateBase: STAGE,
        role.Highlight: "#3d5484",
        role.PlaceholderText: DIM,
        role.Link: ACCENT,
    }
    for text in (role.WindowText, role.Text, role.ButtonText, role.HighlightedText):
        palette.setColor(text, QColor(TEXT))
        palette.setColor(QPalette.ColorGroup.Disabled, text, QColor("#5b616d"))
    for each, colour in colours.items():
        palette.setColor(each, QColor(colour))
    application.setPalette(palette)
    application.setStyleSheet(_STYLE)
