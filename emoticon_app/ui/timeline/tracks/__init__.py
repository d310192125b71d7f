"""Rows below the waveform, on the timeline's time axis."""
