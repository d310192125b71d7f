"""The commands that only a window has. They join the workspace's in one table."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QWidget

from emoticon_app.render.quality import QUALITIES
from emoticon_app.ui.panels.face import FacePanel
from emoticon_app.ui.shell import help
from emoticon_app.ui.shell.docks import ADVANCED, Docks
from emoticon_app.ui.shell.editing_layout import EditingLayout
from emoticon_app.ui.stage.link import StageLink
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.workspace.commands.command import Section

Row = tuple[str, str, Callable[[], object], str]  # name, title, what it does, and its key


def _section(menu: str, rows: Iterable[Row]) -> Section:
    section = Section(menu)
    for name, title, run, key in rows:
        section.add(name, title, partial(lambda run, _: run(), run), key)
    return section


def window_sections(
    window: QWidget,
    face: FacePanel,
    docks: Docks,
    editing: EditingLayout,
    stage: StageLink,
    actions: Actions,
    switch_show_mode: Callable[[], object],
) -> list[Section]:
    def timeline(command: str, *arguments: float) -> Callable[[], object]:
        return lambda: getattr(docks.built["Take"].timeline, command)(*arguments)

    def toggle_full_screen() -> None:
        window.showNormal() if window.isFullScreen() else window.showFullScreen()

    def reset_layout() -> None:
        editing.leave()
        docks.reset()

    titles = enumerate(("Gaze and head", "Cues", *ADVANCED), 1)
    panels = [
        (f"panel.{key}", title, partial(docks.reveal, title), f"Ctrl+{key}" * (key < 10)) for key, title in titles
    ]
    return [
        _section("File", [("quit", "&Quit", window.close, "Ctrl+Q")]),
        _section("Play", [
            ("show-mode", "Show &mode", switch_show_mode, "F9"),
            ("stage.open", "Open the &stage window", stage.open, "F5"),
            ("stage.close", "Close the stage window", stage.close, "Shift+F5"),
        ]),
        _section("Panels", [("curves", "&Curve editor", editing.toggle, "Ctrl+G"), *panels]),
        _section("Panels", [
            ("panels.hide", "&Put the advanced panels away", docks.hide_advanced, "Ctrl+Shift+P"),
            ("panels.reset", "Reset &layout", reset_layout, ""),
        ]),
        *_camera_sections(face),
        _section("View", [
            ("timeline.closer", "Timeline closer", timeline("zoom", 1.6), "="),
            ("timeline.wider", "Timeline wider", timeline("zoom", 1 / 1.6), "-"),
            ("timeline.fit", "Timeline: the chosen keys, or the &whole take", timeline("fit"), "F"),
        ]),
        _section("View", [("full-screen", "&Full screen", toggle_full_screen, "F11")]),
        _help_section(window, actions),
    ]  # fmt: skip


def _help_section(window: QWidget, actions: Actions) -> Section:
    section = Section("Help")
    section.add(
        "help.keys",
        "&Keys and mouse",
        lambda each: help.show_keys(window, actions.commands.values(), each.gestures),
        "F1",
    )
    section.add("help.log", "Open the &log", lambda _: help.show_log(window))
    section.add("help.diagnostics", "Copy &diagnostics", help.copy_diagnostics)
    section.add("help.about", "&About", lambda _: help.show_about(window))
    return section


def _camera_sections(face: FacePanel) -> list[Section]:
    if not (view := face.view):
        return []
    camera = _section("View", [
        ("camera.in", "Zoom &in", lambda: view.move_camera(view.camera.zoomed(1.15)), "Ctrl++"),
        ("camera.out", "Zoom &out", lambda: view.move_camera(view.camera.zoomed(1 / 1.15)), "Ctrl+-"),
        ("camera.left", "Orbit left", lambda: view.move_camera(view.camera.orbited(-0.15, 0)), "Ctrl+Left"),
        ("camera.right", "Orbit right", lambda: view.move_camera(view.camera.orbited(0.15, 0)), "Ctrl+Right"),
        ("camera.reset", "&Reset camera to the audience's shot", view.reset_camera, "Ctrl+0"),
    ])  # fmt: skip
    quality = Section("View", "&Quality")

    def add_quality(level: str | None) -> None:
        name = level or "automatic"
        quality.add(
            f"quality.{name}",
            name.capitalize(),
            lambda _: face.choose_quality(level),
            checked=lambda _: face.quality == level,
        )

    for level in (None, *QUALITIES):
        add_quality(level)
    return [camera, quality]
