"""Hair: solid, sculpted locks over a painted scalp, with a few see-through wisps."""

from tools.heads.hair.scalp import into_hair, padding

__all__ = ["into_hair", "padding"]
