"""Action units, the expression table, poses and visibility."""
