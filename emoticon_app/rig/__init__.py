"""A character's meshes and shapes, and the way from a pose to shape weights."""
