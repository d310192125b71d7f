"""How the packaged app starts. `tools/package` builds it."""
