"""The transport, the layers and the curves."""
