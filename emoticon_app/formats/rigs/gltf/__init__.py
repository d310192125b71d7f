"""glTF with morph targets, which the general mesh libraries drop."""
