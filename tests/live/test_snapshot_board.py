import multiprocessing

from emoticon_app.live.ipc.snapshot import Snapshot, SnapshotBoard
from emoticon_app.performance.transport import Mode
from tests.support.commands import wait_for


def test_what_is_posted_is_read_and_stays_the_same_object_until_it_changes():
    board = SnapshotBoard()
    assert board.read().position == 0
    board.post(Snapshot(position=1_000_003, mode=Mode.PAUSED, cue_number="1.5", looping=True, decibels=-40))
    read = board.read()
    assert (read.position, read.cue_number, read.decibels) == (1_000_003, "1.5", -40)
    assert read.mode is Mode.PAUSED and read.looping is True and board.read() is read
    board.post(Snapshot(position=4))
    assert board.read().position == 4


def test_a_write_torn_at_any_byte_leaves_the_reader_with_a_whole_snapshot():
    board, images = SnapshotBoard(), []
    for number in (2, 1):
        board.post(Snapshot(position=number, countdown=number, clearings=number))
        images.append(bytes(board._memory))
    new, old = images
    whole = board.read()
    changed = [place for place in range(len(new)) if new[place] != old[place]]
    for place in changed:
        memoryview(board._memory).cast("B")[:] = new[:place] + old[place:]
        assert board.read() is whole
    memoryview(board._memory).cast("B")[:] = new
    assert changed and board.read().position == 2


def test_a_reader_in_another_process_sees_only_whole_snapshots(tmp_path, monkeypatch):
    (tmp_path / "board_reader.py").write_text(
        "def read(board):\n"
        "    seen = set()\n"
        "    while len(seen) < 20:\n"
        "        now = board.read()\n"
        "        assert now.position == now.countdown == now.clearings >= max(seen, default=0)\n"
        "        seen.add(now.position)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)  # a spawned process cannot import a test module
    from board_reader import read

    board, numbers = SnapshotBoard(), iter(range(1, 1 << 24))

    def post():
        for _, number in zip(range(200), numbers, strict=False):
            board.post(Snapshot(position=number, countdown=number, clearings=number))

    (reader := multiprocessing.get_context("spawn").Process(target=read, args=(board,), daemon=True)).start()
    wait_for(lambda: not reader.is_alive(), post, 60)
    assert reader.exitcode == 0
