"""What an engine runs with. Its owner reads the files, so that their errors reach the user."""

from dataclasses import dataclass, field

from emoticon_app.facs.recipe import Recipe, default_recipe
from emoticon_app.inputs.profiles import Profile, load_profiles
from emoticon_app.live.show import Show
from emoticon_app.rig.shape_names import ShapeTable, load_shape_table


@dataclass(frozen=True)
class Setup:
    recipe: Recipe = field(default_factory=default_recipe)
    show: Show = field(default_factory=Show)
    start: dict[str, float] = field(default_factory=dict)  # the desk's first values
    profiles: dict[str, Profile] = field(default_factory=load_profiles)
    shapes: ShapeTable = field(default_factory=load_shape_table)
