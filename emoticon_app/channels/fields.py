"""Channels as the fields of a table."""

from typing import Annotated

from pydantic import AfterValidator

from emoticon_app.channels.table import check_channel, check_value
from emoticon_app.errors import EmoticonError


def _name(name: str) -> str:
    try:
        return check_channel(name.strip())
    except EmoticonError as error:
        raise ValueError(str(error)) from error


def _values(values: dict[str, float]) -> dict[str, float]:
    try:
        return {name: check_value(name, value) for name, value in values.items()}
    except EmoticonError as error:
        raise ValueError(str(error)) from error


ChannelName = Annotated[str, AfterValidator(_name)]
ChannelValues = Annotated[dict[ChannelName, float], AfterValidator(_values)]
