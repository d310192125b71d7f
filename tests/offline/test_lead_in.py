import numpy as np

from emoticon_app.files import bundled
from emoticon_app.formats.media.audio import samples_of
from emoticon_app.formats.native.take_file import read_take, write_take
from emoticon_app.offline.lead_in import with_lead_in
from emoticon_app.takes.mix import mix
from emoticon_app.takes.ranges import trimmed
from tests.support.rows import assert_same_rows, at


def test_all_of_a_shot_starts_later_and_the_mouth_waits_shut(tmp_path):
    shot = trimmed(read_take(bundled("assets/demo.emotake")), (135, 1400))
    write_take(with_lead_in(shot, 100), tmp_path / "a.emotake")
    later = read_take(tmp_path / "a.emotake")
    before, after = (mix(each.audible, np.arange(each.length)) for each in (shot, later))
    assert_same_rows(after[110:], before[10:], 1e-5)
    assert later.markers[0].tick == shot.markers[0].tick + 100
    mouth = at(*(name for name in shot.channels if name.startswith("viseme.")))
    assert before[0][mouth].any() and not after[:100][mouth].any()
    assert after[0][at("anticipation")] == before[0][at("anticipation")] > 0
    old, new = (np.concatenate(list(samples_of(each.sound))) for each in (shot, later))
    assert np.array_equal(new[40_000:], old) and not new[:40_000].any()
