"""The options that the window and `emoticon live` share."""

from argparse import Namespace
from pathlib import Path

from emoticon_app.files import check_writable
from emoticon_app.live.show import Show, read_show, working_show
from emoticon_app.partner.settings import BY_MODEL, Partner
from emoticon_app.streams.network import check_outputs


def show_of(arguments: Namespace) -> Show:
    """The show's file, or else the kept cues and bindings, with the command line's options on top."""
    if arguments.record:
        check_writable(arguments.record)
    show = read_show(arguments.show) if arguments.show else working_show()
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
    check_outputs(show.outputs)
    return show


def _source(name: str | None) -> str | None:
    return str(Path(name).resolve()) if name and Path(name).exists() else name
