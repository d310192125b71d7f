"""Other programs' curves and captures."""
