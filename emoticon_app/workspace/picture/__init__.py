"""The process that draws the audience's picture for other programs, and its model."""
