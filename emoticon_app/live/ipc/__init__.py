"""How the engine's process and the others talk."""
