"""The cue stack: GO, the list, and the inspector."""
