"""Layers of channel curves, and how they mix."""
