"""Rounds of unlabelled pictures of Plutchik's words, for a judge who has seen nothing else.

python -m tools.blind_round write SEED FOLDER KEY.json [--rigs A B] [--words WORD...]
python -m tools.blind_round score KEY.json ANSWERS.txt      The answers are lines such as `07 pride`.
"""

import json
import re
from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from emoticon_app import Face
from emoticon_app.emotion.plutchik import WORDS
from emoticon_app.formats.rigs.names import bundled_people

WORDS_A_ROUND = 12
_NAMEABLE = [word for word in WORDS if word != "neutral"]


def drawn_round(seed: int, rigs: Sequence[str] = (), words: Sequence[str] = ()) -> dict[str, tuple[str, str]]:
    """Each picture's number, with its word and its rig. What is not given is drawn."""
    random = np.random.default_rng(seed)
    words = words or random.choice(_NAMEABLE, WORDS_A_ROUND, replace=False).tolist()
    rigs = rigs or random.choice(list(bundled_people()), 2, replace=False).tolist()
    pictures = [(word, rig) for word in words for rig in rigs]
    return {f"{number:02}": pictures[place] for number, place in enumerate(random.permutation(len(pictures)), 1)}


def write_round(key: Mapping[str, tuple[str, str]], folder: Path, side: int = 512) -> None:
    folder.mkdir(parents=True)
    faces = {rig: Face(rig) for rig in {rig for _, rig in key.values()}}
    # In the order of their numbers, so that not even the files' times give anything away.
    for number, (word, rig) in key.items():
        faces[rig].reset().set(word).picture(side, side).save(folder / f"{number}.png")
    for face in faces.values():
        face.close()
    write_task(key, folder)


def write_task(key: Mapping[str, tuple[str, str]], folder: Path) -> None:
    words = ", ".join(sorted({word for word, _ in key.values()}))
    task = f"Name what the face in each picture shows, with one of these words:\n{words}\n"
    (folder / "task.txt").write_text(f"{task}Answer with one line a picture: its number, then the word.\n", "utf-8")


def misses(key: Mapping[str, Sequence[str]], answers: str) -> list[str]:
    """A picture with no answer is a miss."""
    given = {int(number): word for number, word in re.findall(r"(\d+)(?:\.png)?\W+([a-z]+)", answers.lower())}
    return [
        f"{number}: {word} on {rig} was taken for {given.get(int(number), 'nothing')}"
        for number, (word, rig) in key.items()
        if given.get(int(number)) != word
    ]


def main() -> None:
    parser = ArgumentParser(usage=__doc__)
    commands = parser.add_subparsers(dest="command", required=True, prog="blind_round")
    write, score = commands.add_parser("write"), commands.add_parser("score")
    write.add_argument("seed", type=int)
    write.add_argument("folder", type=Path)
    write.add_argument("key", type=Path)
    write.add_argument("--rigs", nargs="+", default=())
    write.add_argument("--words", nargs="+", default=(), choices=_NAMEABLE, metavar="WORD")
    score.add_argument("key", type=Path)
    score.add_argument("answers", type=Path)
    given = parser.parse_args()
    if given.command == "score":
        key = json.loads(given.key.read_text("utf-8"))
        missed = misses(key, given.answers.read_text("utf-8"))
        print(f"{len(key) - len(missed)} of {len(key)}", *missed, sep="\n")
    elif given.folder.exists() or given.key.resolve().is_relative_to(given.folder.resolve()):
        parser.error("the folder must be new, and the key outside it")
    else:
        write_round(key := drawn_round(given.seed, given.rigs, given.words), given.folder)
        given.key.parent.mkdir(parents=True, exist_ok=True)
        given.key.write_text(json.dumps(key, indent=1), "utf-8")


if __name__ == "__main__":
    main()
