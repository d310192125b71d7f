"""The picture's options, which the window and `emoticon live` share."""

from argparse import Namespace

from emoticon_app.errors import EmoticonError
from emoticon_app.streams.address import open_tcp
from emoticon_app.streams.picture.ndi import check_ndi
from emoticon_app.streams.picture.settings import PictureOut

_OPTIONS = {"picture_out": "out", "ndi": "ndi", "picture_size": "size", "picture_fps": "fps"}


def picture_asked_for(picture: PictureOut, arguments: Namespace) -> PictureOut:
    """What was typed fails now. A show's own trouble must not keep the window from opening."""
    for option, name in _OPTIONS.items():
        if (value := getattr(arguments, option)) is not None:
            try:
                picture = picture.changed(**{name: value})
            except EmoticonError as error:
                raise EmoticonError(f"--{option.replace('_', '-')}{str(error).removeprefix(name)}") from error
    if arguments.picture_out:
        open_tcp(arguments.picture_out).close()
    if arguments.ndi:
        check_ndi()
    return picture
