"""Builds the bundled heads. Lengths are millimetres from the point between the eyeballs."""
