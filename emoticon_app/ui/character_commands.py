"""The Character menu's work: changing the rig, and keeping its own expression table."""

from typing import TYPE_CHECKING

from emoticon_app.facs.expressions import ExpressionTable
from emoticon_app.facs.recipe import Recipe, recipe_of, table_path
from emoticon_app.offline.actor import open_actor
from emoticon_app.tables import write_table
from emoticon_app.ui.dialogs import Button, CancelledError, ask, choose_file, in_background

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow


class CharacterCommands:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window

    def open(self, source: str | None = None) -> None:
        window = self._window
        self.settle_table()
        chosen = source or str(choose_file(window, "Open a rig", "glTF (*.glb *.gltf)"))
        actor = in_background(window, "Opening the rig", lambda _: open_actor(chosen))
        self._use(recipe_of(actor.character.name))
        window.face.show_actor(actor)

    def save_table(self, table: ExpressionTable) -> None:
        window = self._window
        write_table(table, path := table_path(window.face.character.name))
        self._use(Recipe(table, window.owner.setup.recipe.circumplex))
        window.status.tell(f"Saved {path}")

    def settle_table(self) -> None:
        """Raises CancelledError if the user would rather go on editing."""
        if self._window.editor.unsaved:
            question = f"Save the edited expressions of {self._window.face.character.name}?"
            answer = ask(self._window, question, Button.Save | Button.Discard | Button.Cancel)
            if answer == Button.Cancel:
                raise CancelledError
            if answer == Button.Save:
                self.save_table(self._window.editor.draft)

    def _use(self, recipe: Recipe) -> None:
        self._window.owner.use_recipe(recipe)
        self._window.editor.use_recipe(recipe)
        self._window.redraw()
