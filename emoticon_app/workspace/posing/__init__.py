"""Posing by hand: the pose at the playhead, holds, and stored poses."""
