import multiprocessing
import threading

import pytest

from emoticon_app.live.ipc.wire import Wire
from tests.support.commands import wait_for


class Unreadable:
    def __reduce__(self):
        return int, ("not a number",)


@pytest.fixture
def ends():
    near, far = multiprocessing.Pipe()
    wire = Wire(near)
    yield wire, far
    far.close()
    wire.close()


def receive(wire, count):
    arrived = []
    wait_for(lambda: len(arrived) >= count or wire.broken, lambda: arrived.extend(wire.received()))
    return arrived


def test_sending_does_not_wait_for_a_frozen_reader_and_keeps_the_order(ends):
    wire, far = ends
    messages = [bytes([number]) * (1 << 20) for number in range(8)]
    for message in messages:
        wire.send(message)
    assert [far.recv() for _ in messages] == messages


class FilledInMeanwhile:
    def __init__(self, owner):
        self.owner = owner

    def __reduce__(self):
        self.owner["cached"] = 1
        return int, ()


def test_a_message_whose_cache_fills_while_it_is_sent_still_arrives(ends):
    wire, far = ends
    message = {"first": 0}
    message["second"] = FilledInMeanwhile(message)
    wire.send(message)
    assert far.poll(5) and far.recv()["cached"] == 1


def test_it_is_broken_only_once_the_last_words_are_received(ends):
    wire, far = ends
    far.send("last words")
    far.close()
    assert not wire.broken
    assert receive(wire, 2) == ["last words"] and wire.broken


def test_a_message_that_cannot_be_sent_is_logged_and_the_next_goes(ends, caplog):
    wire, far = ends
    wire.send(threading.Lock())
    wire.send("next")
    assert far.recv() == "next" and "cannot pickle" in caplog.text


def test_a_message_that_cannot_be_read_is_logged_and_the_next_arrives(ends, caplog):
    wire, far = ends
    far.send(Unreadable())
    far.send("next")
    assert receive(wire, 1) == ["next"] and "not a number" in caplog.text


def test_sending_to_an_end_that_has_gone_is_no_error(ends, caplog):
    wire, far = ends
    far.close()
    wire.send("anyone?")
    wire.flush()
    assert not caplog.records
