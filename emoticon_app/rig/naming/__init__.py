"""What a shape's name says that it does."""
