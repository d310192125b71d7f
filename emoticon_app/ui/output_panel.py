"""The stage window, the streams, and OSC input."""

from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtWidgets import QColorDialog, QVBoxLayout

from emoticon_app.ui.dialogs import choose_file
from emoticon_app.ui.forms import Form, button, note, row_of_widgets, titled
from emoticon_app.ui.panel import Panel

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow

_VMC_NAMES = {
    "jawOpen": "ARKit: jawOpen",
    "JawOpen": "ARKit: JawOpen",
    "vrm0": "VRM 0.x presets",
    "vrm1": "VRM 1.0 presets",
}
_STREAMS = {
    "livelink": ("Live Link Face to", "off; 127.0.0.1 for Unreal on this computer"),
    "subject": ("Subject", ""),
    "partner_subject": ("Partner's subject", ""),
    "vmc": ("VMC to", "off; 127.0.0.1:39539"),
    "partner_vmc": ("Partner's VMC to", "off"),
    "osc_in": ("OSC input on", "off; 9000, or 0.0.0.0:9000 for other computers"),
}


class OutputPanel(Panel):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.form = form = Form()
        form.addRow(
            "Stage window",
            row_of_widgets(
                button("Open", window.stage.open, "A clean picture for a projector or OBS"),
                button("Close", window.stage.close),
                button("Colour…", self._choose_colour),
                button(
                    "Image…",
                    lambda: self._stage(
                        image=str(choose_file(self, "Background", "Pictures (*.png *.jpg *.jpeg *.webp)"))
                    ),
                ),
            ),
        )
        screens = lambda: {None: "This one"} | titled(screen.name() for screen in QGuiApplication.screens())  # noqa: E731
        form.choice("Screen", screens, lambda: self.owner.show.stage.screen, lambda name: self._stage(screen=name))
        form.check("Full screen", lambda: self.owner.show.stage.full_screen, lambda on: self._stage(full_screen=on))
        form.check("Transparent", lambda: self.owner.show.stage.transparent, lambda on: self._stage(transparent=on))
        form.join("On", "Screen", "Full screen", "Transparent")
        for name, (label, hint) in _STREAMS.items():
            self._add_stream(name, label, hint)
        form.join("Subjects", "Subject", "Partner's subject")
        form.choice(
            "VMC names",
            lambda: _VMC_NAMES,
            lambda: self.owner.show.outputs.vmc_names,
            lambda names: self._output(vmc_names=names),
        )
        layout = QVBoxLayout(self)
        layout.addLayout(form)
        layout.addWidget(note("Changes take effect at once. Save a show to keep the streams for the next start."))
        layout.addStretch()

    def show_setup(self) -> None:
        self.form.refresh()

    def _add_stream(self, name: str, label: str, hint: str) -> None:
        self.form.text(
            label, hint, lambda: getattr(self.owner.show.outputs, name), lambda text: self._output(**{name: text})
        )

    def _output(self, **changes: Any) -> None:
        self.owner.change_show(outputs=self.owner.show.outputs.changed(**changes))

    def _stage(self, **changes: Any) -> None:
        self.owner.change_show(stage=self.owner.show.stage.changed(**changes))

    def _choose_colour(self) -> None:
        if (colour := QColorDialog.getColor(QColor(self.owner.show.stage.colour), self)).isValid():
            self._stage(colour=colour.name(), image=None, transparent=False)
