"""The resting face: its forms, skin, eyes and teeth."""
