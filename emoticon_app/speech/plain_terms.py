"""Phonemes as somebody who is no phonetician would look for them."""

from emoticon_app.takes.words import PAUSE

_GROUPS = {
    "Lips": "P p pop, B b bob, M m mum, F f fife, V v van, W w wow",
    "Open vowels": "AA ah father, AE a cat, AH uh cup, EH e bed, AY eye my, AW ow cow",
    "Wide vowels": "IY ee see, IH i sit, EY ay day, Y y yes",
    "Round vowels": "AO aw saw, OW oh go, OY oy boy, UW oo food, UH u put, ER er bird, R r red",
    "Teeth": "S s sun, Z z zoo, SH sh she, ZH zh measure, CH ch chin, JH j jam, TH th thin, DH dh this",
    "Tongue": "T t tea, D d day, N n no, L l lull, K k key, G g go, NG ng sing, HH h hat",
}
GROUPS = {title: [each.split()[0] for each in group.split(", ")] for title, group in _GROUPS.items()}
_TERMS = [each.split() for group in _GROUPS.values() for each in group.split(", ")]
LETTERS = {name: letters for name, letters, _ in _TERMS} | {PAUSE: ""}
TITLES = {name: f"{letters} as in {word}" for name, letters, word in _TERMS} | {PAUSE: "a pause"}
