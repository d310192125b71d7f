"""Seeded noise."""

import numpy as np
from scipy import ndimage

from tools.heads.mesh import Array


def noise(seed: int, *coordinates: Array) -> Array:
    """Smooth values of about unit spread, with one feature per unit of each coordinate."""
    dimensions = len(coordinates)
    lattice = np.random.default_rng(seed).standard_normal((512 if dimensions < 3 else 48,) * dimensions)
    lattice = ndimage.zoom(lattice, 2, order=3, mode="grid-wrap", grid_mode=True)
    # Sheared, so that the lattice does not line up with the face.
    skewed = np.array(np.broadcast_arrays(*coordinates), np.float32) * 2
    if dimensions == 3:
        skewed = np.tensordot([[0.8, 0.36, -0.48], [-0.6, 0.48, -0.64], [0, 0.8, 0.6]], skewed, 1)
    values: Array = ndimage.map_coordinates(lattice, skewed, order=1, mode="grid-wrap", output=np.float32)
    return values
