"""The performer's screen, to be read from two metres."""
