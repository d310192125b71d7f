"""What an engine starts with. Its owner reads the files, so that their errors reach the user."""

from dataclasses import dataclass, field

from emoticon_app.facs.recipe import Recipe, default_recipe
from emoticon_app.inputs.profiles import Profile, load_profiles


@dataclass(frozen=True)
class Setup:
    recipe: Recipe = field(default_factory=default_recipe)
    profiles: dict[str, Profile] = field(default_factory=load_profiles)
