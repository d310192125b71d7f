"""What moves the face: the stock shapes, and those sculpted over them."""
