"""The options that the window and `emoticon live` share."""

from argparse import Namespace
from pathlib import Path

from emoticon_app.cli.picture import picture_asked_for
from emoticon_app.cli.tracker import with_tracker_asked_for
from emoticon_app.files import protecting
from emoticon_app.formats.rigs.character import source_of
from emoticon_app.live.show import Show, read_show, with_connections, working_show
from emoticon_app.partner.settings import BY_MODEL, Partner
from emoticon_app.saving import check_writable
from emoticon_app.streams.network import Outputs, check_outputs
from emoticon_app.workspace.show.trust import is_trusted


def show_of(arguments: Namespace, *, asks_first: bool = False, accented: bool = False) -> Show:
    """The show's file, or else the kept cues and bindings, with the command line's options on top."""
    show = read_show(arguments.show) if arguments.show else working_show()
    if arguments.show and asks_first and not is_trusted(show, arguments.show):
        show = with_connections(show, {})
    for rig in filter(None, (arguments.rig, arguments.partner)):
        source_of(rig)  # only a show's own rig gets a stand-in
    if arguments.record:
        cued = (need.source for cue in show.cues for need in cue.needs)
        with protecting(
            Path(name)
            for name in (*show.rigs, *cued, *show.stage.pictures, show.partner and show.partner.model)
            if name
        ):
            check_writable(arguments.record)
    given = {name: value for name in type(show.outputs).model_fields if (value := getattr(arguments, name)) is not None}
    show = show.changed(rig=_source(arguments.rig) or show.rig, outputs=show.outputs.changed(**given))
    if arguments.partner or arguments.react:
        partner = show.partner or Partner()
        partner = partner.changed(rig=_source(arguments.partner) or partner.rig)
        if arguments.react and Path(arguments.react).is_file():
            partner = partner.changed(reacts=BY_MODEL, model=_source(arguments.react))
        elif arguments.react:
            partner = partner.changed(reacts=arguments.react)
        show = show.changed(partner=partner)
    if arguments.microphone is not None:
        show = show.changed(voice=show.voice.changed(on=True, device=arguments.microphone or None))
    show = show.changed(voice=show.voice.changed(accents=_accents(show, arguments, accented)))
    # In the window, a show's own address raises an alarm instead, and can be corrected.
    check_outputs(Outputs(**given) if asks_first else show.outputs)
    show = with_tracker_asked_for(show, arguments, has_window=asks_first)
    return show.changed(picture=picture_asked_for(show.picture, arguments))


def _accents(show: Show, arguments: Namespace, accented: bool) -> float | None:
    """A show's file speaks for itself. Without one, the window has accents and a script only those it asks for."""
    gain = show.voice.accents
    if arguments.accents is not None:
        return (gain or 1.0) if arguments.accents else 0.0
    if arguments.show:
        return gain
    return (1.0 if gain is None else gain) if accented else None


def _source(name: str | None) -> str | None:
    return str(Path(name).resolve()) if name and Path(name).exists() else name
