"""The Pose panel: a board laid out like a face, a list of every channel, and the library."""
