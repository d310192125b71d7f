"""Every bundled profile, played through a real JACK port. The numbers here are typed from the published maps."""

import pytest

from emoticon_app.channels.events import SetDesk
from emoticon_app.files import settings_folder
from emoticon_app.inputs.profiles import choose_profile, load_profiles
from emoticon_app.performance.transport import Mode
from tests.support.midi import bench
from tools.jack import SimulatedDevice

LCXL_RED = [0xF0, 0, 0x20, 0x29, 2, 0x11, 0x78, 8, 38, 15, 0xF7]
# The port; then anger to full, the master to 0, mute anger, its light, and record.
DEVICES = {
    "nanokontrol2": ("nanoKONTROL2", [0xB0, 6, 127], [0xB0, 23, 0], [0xB0, 54, 127], [0xB0, 54, 127], [0xB0, 45, 127]),
    "midimix": ("MIDI Mix", [0xB0, 57, 127], [0xB0, 62, 0], [0x90, 19, 127], [0x90, 19, 127], None),
    "apc-mini": ("APC MINI", [0xB0, 54, 127], [0xB0, 56, 0], [0x90, 70, 127], [0x90, 70, 1], [0x90, 84, 127]),
    "apc-mini-mk2": (
        "APC mini mk2 Control",
        [0xB0, 54, 127],
        [0xB0, 56, 0],
        [0x90, 106, 127],
        [0x90, 106, 1],
        [0x90, 114, 127],
    ),
    "launch-control-xl": (
        "Launch Control XL",
        [0xB8, 83, 127],
        [0xB8, 20, 0],
        [0x98, 91, 127],
        LCXL_RED,
        [0x98, 108, 127],
    ),
    "x-touch-mini": ("X-TOUCH MINI", [0xBA, 7, 127], [0xBA, 9, 0], [0x9A, 14, 127], [0x90, 6, 1], [0x9A, 23, 127]),
    "bcf2000": ("BCF2000", [0xB0, 87, 127], [0xB0, 8, 0], [0xB0, 79, 127], [0xB0, 79, 127], [0xB0, 89, 127]),
    "mackie": ("Platform M+", [0xE6, 127, 127], [0xE8, 0, 0], [0x90, 22, 127], [0x90, 22, 127], [0x90, 95, 127]),
    "keyboard": ("Some Piano", [0x90, 71, 127], [0xB0, 7, 0], None, None, None),
}


def test_every_profile_is_covered_and_chosen_by_name():
    profiles = load_profiles()
    assert {name: choose_profile(port, profiles) for name, (port, *_) in DEVICES.items()} == {
        name: name for name in profiles.keys() - {"keyboard-with-gestures", "gamepad"}
    }


def test_a_damaged_profile_is_named_and_left_out(caplog):
    sound = load_profiles()
    (folder := settings_folder() / "profiles").mkdir(parents=True)
    for name in ("keyboard", "mine"):
        (folder / f"{name}.toml").write_text("version = 1\ntitle = ")
    assert load_profiles() == sound
    assert "mine.toml" in caplog.text and "keyboard.toml" in caplog.text


@pytest.mark.parametrize("name", DEVICES)
def test_a_profile_through_a_real_port(jack, name):
    port, anger, master, mute, light, record = DEVICES[name]
    with SimulatedDevice(port) as device, bench() as playing:
        device.send(anger, master)
        playing.reaches("anger", 1)
        playing.reaches("master", 0)
        if mute:
            assert light not in device.received()
            device.send(mute)
            playing.reaches("mute.anger", 1)
            playing.until(lambda: light in device.received())
        if record:
            device.send(record)
            playing.until(lambda: playing.snapshot.mode is Mode.RECORDING)


def test_x_touch_mini_in_mc_mode_turns_encoders_and_lights_rings(jack):
    with SimulatedDevice("X-TOUCH MINI") as device, bench() as playing:
        device.send(*[[0xB0, 16, 7]] * 10, *[[0xB0, 16, 65]] * 20)
        playing.reaches("joy", 0.5)
        playing.until(lambda: [0xB0, 48, 38] in device.received() or [0xB0, 48, 37] in device.received())


def test_motors_follow_the_desk_but_never_fight_the_hand(jack):
    def motor():
        return [message for message in device.received() if message[0] == 0xE0]

    with SimulatedDevice("Mackie Control") as device, bench() as playing:
        playing.tick(SetDesk("joy", 1))
        playing.until(lambda: motor()[-1:] == [[0xE0, 127, 127]])
        assert any(bytes(message).endswith(b"\x12\x00joy    \xf7") for message in device.received())
        before = len(motor())
        device.send([0x90, 104, 127], [0xE0, 0, 100], [0xE0, 0, 64])
        playing.pause(0.6)
        assert len(motor()) == before
        device.send([0x90, 104, 0])
        playing.pause(0.4)
        assert motor()[before:] == [[0xE0, 0, 64]]
