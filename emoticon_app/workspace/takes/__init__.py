"""The open takes, and their editing."""
