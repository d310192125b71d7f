"""Each part is a function from dials to vertices."""
