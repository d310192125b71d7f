"""One panel for each model."""
