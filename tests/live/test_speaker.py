"""The speaker, with a simulated card."""

from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest

from emoticon_app.sound.card import rescan
from emoticon_app.sound.speaker import Speaker


@pytest.mark.parametrize(("active", "restarts"), [(None, 1), (False, 1), (True, 0)], ids=["no stream", "dead", "live"])
def test_only_what_a_card_is_playing_holds_up_the_search_for_a_microphone(monkeypatch, active, restarts):
    monkeypatch.setattr(Speaker, "reopen", lambda _: None)
    card = Mock(query_hostapis=list)
    with Speaker(print, print) as speaker:
        speaker._stream = None if active is None else Mock(active=active)
        speaker.follow(0, 0, countdown=120)
        rescan(card)
    assert card._initialize.call_count == restarts


def test_a_count_in_without_a_stream_does_not_click_once_there_is_one():
    with Speaker(print, print) as speaker:
        speaker.follow(0, 0, countdown=120)
        times = SimpleNamespace(outputBufferDacTime=0, currentTime=0)
        speaker._fill(output := np.zeros((400, 2), np.int16), 400, times, None)
    assert not output.any()
