"""The engine: clock, devices, recording, and the link to the window."""
