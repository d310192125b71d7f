"""Mapping a rig by eye: one question for each control that is missing, and for each guess that the user doubts."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from psygnal import Signal

from emoticon_app.channels.names import UNIT_TITLES
from emoticon_app.offline.rig_warning import guesses_of
from emoticon_app.rig.mapping import RigMapping
from emoticon_app.rig.naming.controls import CONTROL_INDEX, SIDED_CONTROLS
from emoticon_app.rig.rebinding import confirmed, main_control, rebound
from emoticon_app.rig.report import by_need, wanted_controls
from emoticon_app.workspace.base.services import Services
from emoticon_app.workspace.character.gallery import Gallery, Picture, Shapes
from emoticon_app.workspace.character.mapping import MappingEditor, pose_of_shapes
from emoticon_app.workspace.console import Console

OFFERS = 4


def title_of(control: str) -> str:
    if control.startswith("viseme."):
        return f"The sound {control.removeprefix('viseme.')}"
    return UNIT_TITLES.get(control) or control.replace(".", " ").capitalize()


@dataclass(frozen=True)
class Offer:
    sides: dict[str, str]  # a shape, or a mirrored pair, each with its side; "" is both
    guess: bool = False  # it is what makes the control now

    @property
    def shapes(self) -> Shapes:
        return tuple(self.sides)


class Walkthrough:
    changed = Signal()

    def __init__(self, services: Services, console: Console, editor: MappingEditor) -> None:
        self._console, self._editor, self._gallery = console, editor, Gallery(services.jobs)
        self._source, self._skipped = "", set[str]()
        self._doubted, self._paged = "", ("", 0)
        self.missing: list[str] = []
        self.guesses: dict[str, Shapes] = {}  # by control
        self.settled: dict[str, Shapes] = {}  # what the user has kept or chosen, which may still be doubted
        self._follow()
        for signal in (console.switched, console.cast.changed):
            signal.connect(self._follow)
        self._gallery.grew.connect(self.changed)

    @property
    def control(self) -> str | None:
        """What is being asked about."""
        return self._doubted or next(iter(self.ahead), None)

    @property
    def ahead(self) -> list[str]:
        return [each for each in self.missing if each not in self._skipped] if self._spare() else []

    @property
    def skipped(self) -> list[str]:
        return [each for each in self.missing if each in self._skipped]

    @property
    def offers(self) -> list[Offer]:
        """Empty until the shapes have been ranked."""
        offers = self._offers_for(self.control) if self.control else []
        page = self._paged[1] % max(-(-len(offers) // OFFERS), 1) if self._paged[0] == self.control else 0
        return offers[page * OFFERS :][:OFFERS]

    @property
    def has_more(self) -> bool:
        return bool(self.control and len(self._offers_for(self.control)) > OFFERS)

    @property
    def coverage(self) -> dict[str, float]:
        return self._editor.coverage

    @property
    def answers(self) -> dict[str, Shapes]:
        controls = by_need(self.guesses | self.settled)
        return {each: self.guesses.get(each, ()) + self.settled.get(each, ()) for each in controls}

    def job_of(self, offer: Offer) -> str:
        """The control that these shapes are for at present, if any."""
        mapping = self._editor.character.mapping
        driven = (name for name in offer.shapes if mapping.gains[..., mapping.names.index(name)].any())
        return next((main_control(name, mapping) for name in driven), "")

    def picture(self, shapes: Shapes) -> Picture:
        return self._gallery.of(self._editor.character).pictures.get(shapes)

    def example(self, control: str) -> Picture:
        return self._gallery.examples.get(control)

    def prepare(self) -> None:
        """Starts on what is not ready to be shown, and then on the questions that may come next."""
        character, gallery = self._editor.character, self._gallery
        if self.control:
            gallery.rank(character)
        gallery.draw_shapes(character, [*(each.shapes for each in self.offers), *self.answers.values()])
        if self.control or self.answers:
            gallery.draw_examples([self.control] if self.control else [])
            gallery.rank(character)
            gallery.draw_examples([*self.ahead, *self.answers])
            offered = (each.shapes for control in self.ahead[:3] for each in self._offers_for(control)[: OFFERS + 1])
            gallery.draw_shapes(character, offered)

    def choose(self, offer: Offer) -> None:
        character, control = self._editor.character, self.control
        assert control
        if offer.guess:
            edited = confirmed(offer.shapes, character.mapping, self._editor.own)
        else:
            edited = rebound(control, offer.sides, self._revocable(), character.mapping, self._editor.own)
        self._doubted = ""
        self._editor.edit(f"Map {title_of(control).lower()}", edited)
        self.try_on(None)
        self.changed.emit()

    def choose_none(self) -> None:
        """Skips the question. A guess that was among the offers is wrong, then, and goes."""
        character, control, doubted = self._editor.character, self.control, self._doubted
        if control:
            revocable = self._revocable()
            self._skipped.add(control)
            self._doubted = ""
            if doubted:
                edited = rebound(control, {}, revocable, character.mapping, self._editor.own)
                self._editor.edit(f"Unmap {title_of(control).lower()}", edited)
            self.changed.emit()

    def show_more(self) -> None:
        control, page = self._paged
        self._paged = self.control or "", page + 1 if control == self.control else 1
        self.changed.emit()

    def doubt(self, control: str) -> None:
        """Asks about a guess. Doubting it again leaves it as it is."""
        self._doubted, self._paged = control if control != self._doubted and control in self.answers else "", ("", 0)
        self.changed.emit()

    def confirm_guesses(self) -> None:
        character = self._editor.character
        self._editor.edit("Keep the guesses", confirmed(guesses_of(character), character.mapping, self._editor.own))

    def ask_again(self) -> None:
        self._skipped.clear()
        self.changed.emit()

    def try_on(self, shapes: Shapes | None) -> None:
        """Shows them on the large face, until None."""
        self._console.preview(self, (lambda: pose_of_shapes(shapes, self._console.recipe)) if shapes else None)

    def _follow(self) -> None:
        character = self._editor.character
        if character.source != self._source:
            self._source, self._skipped, self._doubted = character.source, set(), ""
        mapping = character.mapping
        self.guesses = _by_control(guesses_of(character), mapping)
        moving = (name for name, binding in character.own.shapes.items() if binding.gains and name in mapping.names)
        self.settled = _by_control(moving, mapping)
        self.missing = [each for each in wanted_controls(mapping) if each not in self.guesses]
        self._doubted = self._doubted if self._doubted in self.answers else ""
        self.changed.emit()

    def _answer(self, control: str) -> Shapes | None:
        return self.answers.get(control) if control == self._doubted else self.guesses.get(control)

    def _revocable(self) -> list[str]:
        """The shapes that lose everything if they turn out to be wrong."""
        character = self._editor.character
        kept = (name for name, bound in character.own.shapes.items() if bound.as_found and name in character.guessed)
        return [*guesses_of(character), *kept, *self.settled.get(self._doubted, ())]

    def _spare(self) -> set[str]:
        """The shapes that no control moves, or only by a guess."""
        mapping = self._editor.character.mapping
        helpers = {each.shape for kind in (mapping.in_betweens, mapping.correctives) for each in kind}
        idle = np.flatnonzero(~mapping.gains.any(axis=(0, 1))).tolist()
        return {mapping.names[each] for each in idle if each not in helpers}.union(*self.guesses.values())

    def _offers_for(self, control: str) -> list[Offer]:
        character = self._editor.character
        known, mapping, spare = self._gallery.of(character), character.mapping, self._spare()
        if not (ranking := known.rankings.get(control)):
            return []
        guess, sided = self._answer(control), f"{control}.left" in SIDED_CONTROLS
        # What a name or the user has put to other work comes last, after what could not be ranked.
        names = sorted(dict.fromkeys([*ranking, *mapping.names]), key=lambda name: name not in spare)
        groups = (self._with_followers(known.halves[name] if sided else {name: ""}) for name in names)
        by_shapes: dict[frozenset[str], Offer] = {}
        for sides in groups:
            by_shapes.setdefault(frozenset(sides), Offer(sides))
        offers = list(by_shapes.values())
        # The likeliest of all is always in sight, in case its other work is the mistake.
        best = next(place for place, each in enumerate(offers) if ranking[0] in each.sides)
        offers.insert(min(best, OFFERS - 1 - bool(guess)), offers.pop(best))
        if guess:
            gains = mapping.gains[CONTROL_INDEX[control]]
            bound = {name: _side(*gains[:, mapping.names.index(name)]) if sided else "" for name in guess}
            # The same shapes on other sides are another answer.
            return [Offer(bound, guess=True), *(each for each in offers if each.sides != bound)]
        return offers

    def _with_followers(self, sides: dict[str, str]) -> dict[str, str]:
        """Lashes that were taken for the same thing as a lid go wherever the lid goes."""
        guessed, own = self._editor.character.guessed, self._editor.character.own.shapes
        led = {guessed[name]: side for name, side in sides.items() if name in guessed and name not in own}
        return sides | {name: led[guess] for name, guess in guessed.items() if guess in led and name not in own}


def _by_control(shapes: Iterable[str], mapping: RigMapping) -> dict[str, Shapes]:
    found: dict[str, Shapes] = {}
    for shape in shapes:
        control = main_control(shape, mapping)
        found[control] = (*found.get(control, ()), shape)
    return {control: found[control] for control in by_need(found)}


def _side(left: float, right: float) -> str:
    return "" if left and right else "left" if left else "right"
