"""What one character does by itself while `idle` is up."""
