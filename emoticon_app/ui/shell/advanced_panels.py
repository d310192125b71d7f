"""The panels that appear with the job that needs them, each paired with its model. None is imported before that."""

from collections.abc import Callable

from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.workspace.workspace import Workspace


def _devices(workspace: Workspace, actions: Actions) -> Panel:
    from emoticon_app.ui.panels.devices import DevicePanel
    from emoticon_app.workspace.commands.targets import offered_targets

    return DevicePanel(workspace.devices, actions, lambda: offered_targets(workspace))


def _outputs(workspace: Workspace, actions: Actions) -> Panel:
    from emoticon_app.ui.panels.outputs import OutputPanel

    return OutputPanel(workspace.show, workspace.picture, actions)


def _speech(workspace: Workspace, actions: Actions) -> Panel:
    from emoticon_app.ui.panels.speech import SpeechPanel

    return SpeechPanel(workspace.speech, actions)


def _tracker(workspace: Workspace, actions: Actions) -> Panel:
    from emoticon_app.ui.panels.tracker import TrackerPanel

    return TrackerPanel(workspace.tracking, actions)


def _variety(workspace: Workspace, actions: Actions) -> Panel:
    from emoticon_app.ui.panels.variety import VarietyPanel
    from emoticon_app.workspace.character.variety import Variety

    return VarietyPanel(Variety(workspace.services, workspace.console, workspace.show), actions)


def _partner(workspace: Workspace, actions: Actions) -> Panel:
    from emoticon_app.ui.panels.partner import PartnerPanel
    from emoticon_app.workspace.character.partner import PartnerEditor

    return PartnerPanel(PartnerEditor(workspace.services, workspace.cast, workspace.takes), actions)


def _expressions(workspace: Workspace, _: Actions) -> Panel:
    from emoticon_app.ui.panels.expressions import ExpressionPanel
    from emoticon_app.workspace.character.expressions import ExpressionEditor

    return ExpressionPanel(ExpressionEditor(workspace.console))


def _rig(workspace: Workspace, _: Actions) -> Panel:
    from emoticon_app.ui.panels.rigging.panel import RigPanel
    from emoticon_app.workspace.character.mapping import MappingEditor
    from emoticon_app.workspace.character.walkthrough import Walkthrough

    editor = MappingEditor(workspace.console)
    return RigPanel(editor, Walkthrough(workspace.services, workspace.console, editor))


def _staging(workspace: Workspace, actions: Actions) -> Panel:
    from emoticon_app.ui.stage.panel import StagingPanel

    return StagingPanel(workspace.staging, actions)


ADVANCED_PANELS: dict[str, Callable[[Workspace, Actions], Panel]] = {
    "Devices": _devices,
    "Outputs": _outputs,
    "Speech": _speech,
    "Variety": _variety,
    "Partner": _partner,
    "Expressions": _expressions,
    "Rig": _rig,
    "Staging": _staging,
    "Tracker": _tracker,
}
