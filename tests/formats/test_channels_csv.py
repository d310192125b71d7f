import pytest

from emoticon_app.errors import EmoticonError
from emoticon_app.offline.importing import import_take
from tests.support.takes import values_of


@pytest.fixture
def read(tmp_path, recipe):
    def from_text(text):
        (tmp_path / "in.csv").write_bytes(text.encode())
        return import_take(tmp_path / "in.csv", recipe).layers[0]

    return from_text


@pytest.mark.parametrize(
    "text",
    [
        "time,joy,au4.left\n0,0,1\n0.5,0.25,0.5\n2,1,0",
        "\ufeffTime (s);Happy;AU04 Left\r\n0;0;1\r\n0,5;0,25;0,5\r\n2;1;0\r\n",
        "Scene 4, take 2\n\n,,\nTIME\tJOY\tau4_left\n0\t0\t1\n\n5E-1\t25%\t.5\n\t\t\n0:02\t+1\t0\n",
        'sep=,\n"au4.left", "time", "joy", notes,\n1, 0, 0, hello,\n"0,5", "0,5", , ,\n0, 2, 1\n',
    ],
)
def test_spellings_of_one_table(read, text):
    layer = read(text)
    assert (layer.channels, layer.length) == (("joy", "au4.left"), 241)
    assert values_of(layer)[[0, 60, 150, 240]].tolist() == [[0, 1], [0.25, 0.5], [0.625, 0.25], [1, 0]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("time,joy\n0,0\n1,nan", "row 3, joy: 'nan' is not a number"),
        ("Title\ntime,joy\n0,0\n\n1,1.5", "row 5, joy: 1.5 is outside"),
        ("time,joy\n1,0\n0.5,1", "row 3, time: time runs backwards"),
        ("time,joy\n0,0\n1e9,1", "past the limit"),
        ("time,joy\n0,0\n0,5,0,25", "row 3.*more cells"),
        ('time,joy\n0.5,0.5\n"1,200",1', "row 3.*decimal or thousands"),
        ("time,joy,happy\n0,0,0", "both mean joy"),
        ("time,joy\n", "no values"),
        ("", "no header"),
    ],
)
def test_messages_name_the_row_and_the_cause(read, text, message):
    with pytest.raises(EmoticonError, match=f"in.csv: .*{message}"):
        read(text)


def test_an_unknown_column_is_reported(read, caplog):
    assert read("time,joy,angr\n0,1,1").channels == ("joy",)
    assert "did you mean anger" in caplog.text
