"""Takes to files."""
