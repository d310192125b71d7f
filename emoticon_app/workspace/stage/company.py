"""The cast and the guests of a production, opened on a thread. Those before play on meanwhile."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress

from emoticon_app.errors import EmoticonError
from emoticon_app.facs.recipe import Recipe, recipe_of
from emoticon_app.formats.rigs.character import character_name
from emoticon_app.offline.actor import Actor, open_actor
from emoticon_app.rig.mapping import OwnMapping
from emoticon_app.workspace.stage.production import Production

Guests = dict[str, tuple[Actor, Recipe]]


class Company:
    def __init__(self, complain: Callable[[str], object]) -> None:
        self._complain, self._loader = complain, ThreadPoolExecutor(1)
        self.starting: list[Actor] = []
        self.guests: Guests = {}
        self._opened: dict[str, Actor] = {}  # the loader's alone
        self._next_cast: Future[list[Actor]] | None = None
        self._next_guests: Future[Guests] | None = None

    @property
    def possible(self) -> list[list[Actor]]:
        leads = (*self.starting[:1], *(actor for actor, _ in self.guests.values()))
        return [[lead, *self.starting[1:]] for lead in leads] if self.starting else []

    def open(self, production: Production) -> None:
        self._next_cast = self._loader.submit(lambda: [self._actor(*each) for each in production.cast])
        self._next_guests = self._loader.submit(self._open_guests, production)

    def wait(self) -> None:
        wait([self._next_guests] if self._next_guests else [])

    def poll(self) -> bool:
        """Returns whether anybody has arrived."""
        cast, guests, arrived = self._next_cast, self._next_guests, False
        if cast and cast.done():
            self._next_cast, arrived = None, True
            try:
                self.starting = cast.result()
            except EmoticonError as error:
                self._complain(str(error))
        if guests and guests.done() and not self._next_cast:
            self._next_guests, self.guests, arrived = None, guests.result(), True
        return arrived

    def _actor(self, source: str, own: OwnMapping | None) -> Actor:
        actor = self._opened.get(source) or open_actor(source)
        self._opened[source] = actor if own is None or own == actor.character.own else actor.mapped(own)
        return self._opened[source]

    def _open_guests(self, production: Production) -> Guests:
        cast, guests = [source for source, _ in production.cast], {}
        for source, own, recipe in production.guests:
            with suppress(EmoticonError):  # the cue's check reports it, and the engine never puts it on
                guests[source] = (
                    self._actor(source, own),
                    recipe or recipe_of(*map(character_name, (source, *cast[1:]))),
                )
        self._opened = {source: actor for source, actor in self._opened.items() if source in (*cast, *guests)}
        return guests
