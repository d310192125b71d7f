"""The engine's end of the files that cues play."""

from emoticon_app.live.engine.cue_player import Reel
from emoticon_app.live.guests import Guest
from emoticon_app.live.ipc.handover import HandedTake, TakeReceiver
from emoticon_app.live.ipc.messages import Supply
from emoticon_app.performance.cues import Need


class CueSupplies:
    def __init__(self) -> None:
        self._receivers: dict[Need, TakeReceiver] = {}

    def receive(self, supply: Supply) -> Reel | Guest | None:
        if earlier := self._receivers.pop(supply.need, None):
            earlier.receive(None)  # which deletes its file
        if not isinstance(handed := supply.ready, HandedTake):
            return handed
        receiver = self._receivers[supply.need] = TakeReceiver()
        return Reel(*receiver.receive(handed), handed.length)
