"""From what a tracker sees of a face to the `tracked.` channels."""
