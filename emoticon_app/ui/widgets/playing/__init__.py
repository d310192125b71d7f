"""The widgets that play or show channels."""
