"""Devices. Each adapter is given nothing but a way to emit events."""
