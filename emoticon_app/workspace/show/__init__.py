"""The open show: its cues, controls and cast."""
