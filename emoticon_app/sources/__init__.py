"""What every input has in common: the protocol, and the supervisor that keeps one open."""
