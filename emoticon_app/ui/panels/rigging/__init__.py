"""The Rig panel and its pages."""
