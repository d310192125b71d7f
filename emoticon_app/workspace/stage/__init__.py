"""What the audience sees, without a window."""
