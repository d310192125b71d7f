"""Every named thing that a user can do. `table.py` lists them."""
