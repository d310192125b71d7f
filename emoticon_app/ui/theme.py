"""A dark theatre, and one colour per emotion."""

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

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

_STYLE = f"""
QMainWindow::separator {{ background: {WELL}; width: 3px; height: 3px; }}
QDockWidget {{ color: {DIM}; font-size: 11px; font-weight: bold; }}
QDockWidget::title {{ background: {PANEL}; padding: 3px 8px; }}
QMenuBar, QStatusBar {{ background: {WELL}; }}
QStatusBar::item {{ border: none; }}
QToolTip {{ background: {WELL}; color: {TEXT}; border: 1px solid {LINE}; padding: 4px; }}
QToolButton, QPushButton {{ background: #2a2e37; border: 1px solid {LINE}; border-radius: 4px; padding: 3px 9px; }}
QToolButton:hover, QPushButton:hover {{ background: #363b47; }}
QToolButton:focus, QPushButton:focus {{ border-color: {ACCENT}; }}
QToolButton:checked, QPushButton:checked {{ background: #3d5484; }}
QToolButton:disabled, QPushButton:disabled {{ background: {PANEL}; color: #5b616d; }}
QToolButton#record:checked {{ background: #a32328; }}
QTabBar::tab {{ background: {WELL}; color: {DIM}; padding: 4px 10px; }}
QTabBar::tab:selected {{ background: {PANEL}; color: {TEXT}; }}
"""


def colour_of(channel: str, alpha: float = 1.0) -> QColor:
    colour = QColor(COLOURS.get(channel, "#aab2c0"))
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
