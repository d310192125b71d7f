"""The menu bar."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from emoticon_app.channels.ticks import TICK_RATE, USUAL_RATES, parse_rate
from emoticon_app.formats.character import bundled_rigs
from emoticon_app.render.quality import QUALITIES
from emoticon_app.ui import help
from emoticon_app.ui.dialogs import guarded
from emoticon_app.ui.panels import ADVANCED

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow

Item = tuple[str, Callable[[], object]] | tuple[str, Callable[[], object], str] | QAction | None


def build_menus(window: "MainWindow") -> None:
    for title, build in (
        ("&File", _file),
        ("&Edit", _edit),
        ("&Transport", _transport),
        ("Pla&y", _play),
        ("&Character", _character),
        ("&Panels", _panels),
        ("&View", _view),
        ("&Help", _help),
    ):
        build(window.menuBar().addMenu(title), window)


def _fill(menu: QMenu, *items: Item) -> None:
    for item in items:
        if item is None:
            menu.addSeparator()
        elif isinstance(item, QAction):
            menu.addAction(item)
        else:
            action = menu.addAction(item[0])
            action.setShortcut(QKeySequence(*item[2:]))
            action.triggered.connect(guarded(menu.parentWidget() or menu, item[1]))


def _one_of(menu: QMenu, title: str, options: Mapping[str, Any], now: object, choose: Callable[[Any], object]) -> None:
    submenu = menu.addMenu(title)
    _fill(submenu, *((name, partial(choose, value)) for name, value in options.items()))
    group = QActionGroup(submenu)
    for action, value in zip(submenu.actions(), options.values(), strict=True):
        action.setCheckable(True)
        action.setChecked(value == now)
        group.addAction(action)


def _file(menu: QMenu, window: "MainWindow") -> None:
    takes = window.takes
    _fill(
        menu,
        ("&Open take…", takes.open, "Ctrl+O"),
        ("Open the &demo take", takes.open_demo),
        ("Open the demo d&uet", partial(takes.open_demo, "duet")),
        ("&Save take", takes.save, "Ctrl+S"),
        ("Save take &as…", partial(takes.save, rename=True), "Ctrl+Shift+S"),
        ("Re&name take…", window.edits.rename),
        ("&Close take", takes.close, "Ctrl+W"),
        None,
        ("&Load sound…", window.edits.load_sound, "Ctrl+L"),
        ("Remove sound", window.edits.remove_sound),
        ("&Import…", takes.import_file, "Ctrl+I"),
        ("Import as a la&yer…", partial(takes.import_file, as_layer=True)),
        ("&Export…", takes.export, "Ctrl+E"),
        None,
        ("Open s&how…", window.cast.open_show),
        ("Save sho&w as…", window.cast.save_show),
        None,
        ("&Quit", window.close, "Ctrl+Q"),
    )


def _edit(menu: QMenu, window: "MainWindow") -> None:
    edits = window.edits
    _fill(
        menu,
        ("&Undo", edits.step_back, "Ctrl+Z"),
        ("&Redo", partial(edits.step_back, redo=True), "Ctrl+Shift+Z"),
        None,
        ("&Key the pose", window.keys.key_pose, "K"),
        ("&Curves to keys", window.keys.to_keys, "Shift+K"),
        ("&Add a key at the playhead", window.keys.add_key, "Insert"),
        None,
        ("S&mooth…", edits.smooth),
        ("&Scale…", edits.scale),
        ("Shift &values…", edits.raise_values),
        ("S&hift in time…", edits.shift),
        ("R&etime the range…", edits.retime),
        ("&Trim to the range", edits.trim),
        None,
        ("&Lip-sync the sound", edits.lip_sync),
        ("Generate &idle life", partial(edits.generate, "Idle life")),
        ("Rer&oll the range's variants", partial(edits.generate, "Variants")),
    )


def _transport(menu: QMenu, window: "MainWindow") -> None:
    places, actions, owner = window.places, window.actions_by_name, window.owner
    _fill(menu, *(actions[name] for name in ("rewind", "play", "stop", "record", "overdub", "loop", "keep")), None)
    punch = QAction("&Punch in and out at the range", menu, checkable=True, shortcut=QKeySequence("P"))
    punch.toggled.connect(lambda on: owner.change_plan(punch=on))
    _fill(
        menu,
        punch,
        ("&Arm the chosen curves", partial(window.keys.arm_curves, on=True), "A"),
        ("&Disarm all", partial(window.keys.arm_curves, on=False), "Shift+A"),
    )
    _one_of(
        menu,
        "&Count-in",
        {"None": 0, "2 seconds": 2, "4 seconds": 4},
        0,
        lambda seconds: owner.change_plan(count_in=seconds * TICK_RATE),
    )
    _one_of(
        menu,
        "Recording &speed",
        {"Full": 1.0, "Half": 0.5, "Quarter": 0.25},
        1.0,
        lambda speed: owner.change_plan(speed=speed),
    )
    _fill(
        menu,
        None,
        ("Frame back", partial(places.step, -1), ","),
        ("Frame on", partial(places.step, 1), "."),
        ("Range from here", partial(places.mark_here, out=False), "I"),
        ("Range to here", partial(places.mark_here, out=True), "O"),
        ("Clear the range", partial(places.mark, None), "Shift+I"),
        ("Add or rename a &marker", places.marker, "M"),
        ("Previous marker", partial(places.to_marker, -1), "["),
        ("Next marker", partial(places.to_marker, 1), "]"),
    )
    _one_of(
        menu,
        "&Frames a second",
        {name: parse_rate(name) for name in USUAL_RATES},
        window.take_panel.rate,
        window.take_panel.use_rate,
    )


def _play(menu: QMenu, window: "MainWindow") -> None:
    actions = window.actions_by_name
    _fill(menu, actions["panic"], None, ("&Add this face as a cue", lambda: window.panels.reveal("Cues").add(), "C"))
    _fill(menu, *(actions[name] for name in ("cue.next", "cue.previous", "random", "reroll", "switch")), None)
    _fill(
        menu,
        ("Open the &stage window", window.stage.open, "F5"),
        ("Close the stage window", window.stage.close, "Shift+F5"),
    )
    _fill(menu, ("&Teach eight faders…", window.learning.guide), ("Calibrate the &keys…", window.learning.calibrate))


def _character(menu: QMenu, window: "MainWindow") -> None:
    _fill(menu, *((name.capitalize(), partial(window.cast.open_rig, name)) for name in bundled_rigs()))
    _fill(
        menu,
        ("&Open rig…", window.cast.open_rig, "Ctrl+Shift+O"),
        None,
        ("&Apply its expressions to the take", window.edits.apply_recipe),
    )


def _panels(menu: QMenu, window: "MainWindow") -> None:
    titles = ("Gaze and head", "Cues", *ADVANCED)
    _fill(menu, *((title, partial(window.panels.reveal, title), f"Ctrl+{key}") for key, title in enumerate(titles, 1)))
    _fill(
        menu,
        None,
        ("&Put the advanced panels away", window.panels.hide_advanced, "Ctrl+Shift+P"),
        ("Reset &layout", window.panels.reset),
    )
    _fill(menu.addMenu("&Show"), *(dock.toggleViewAction() for dock in window.panels.docks.values()))


def _view(menu: QMenu, window: "MainWindow") -> None:
    def timeline(command: str, *arguments: float) -> Callable[[], object]:
        return lambda: window.take_panel.timeline and getattr(window.take_panel.timeline, command)(*arguments)

    if face := window.face.view:
        _fill(
            menu,
            ("Zoom &in", lambda: face.move_camera(face.camera.zoomed(1.15)), "Ctrl++"),
            ("Zoom &out", lambda: face.move_camera(face.camera.zoomed(1 / 1.15)), "Ctrl+-"),
            ("Orbit left", lambda: face.move_camera(face.camera.orbited(-0.15, 0)), "Ctrl+Left"),
            ("Orbit right", lambda: face.move_camera(face.camera.orbited(0.15, 0)), "Ctrl+Right"),
            ("&Reset camera", face.reset_camera, "Ctrl+0"),
        )
        qualities = {(level or "automatic").capitalize(): level for level in (None, *QUALITIES)}
        _one_of(menu, "&Quality", qualities, window.face.quality, window.face.choose_quality)
    _fill(
        menu,
        None,
        ("Timeline closer", timeline("zoom", 1.6), "="),
        ("Timeline wider", timeline("zoom", 1 / 1.6), "-"),
        ("Timeline: the &whole take", timeline("fit"), "F"),
        None,
        ("&Full screen", lambda: window.showNormal() if window.isFullScreen() else window.showFullScreen(), "F11"),
    )


def _help(menu: QMenu, window: "MainWindow") -> None:
    _fill(
        menu,
        ("&Keys and mouse", partial(help.show_keys, window), "F1"),
        ("Open the &log", partial(help.show_log, window)),
        ("&About", partial(help.show_about, window)),
    )
