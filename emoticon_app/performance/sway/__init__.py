"""Follow-through: how far ears, hair and the like lag behind the head, from its recent path alone."""
