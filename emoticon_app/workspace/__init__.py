"""Everything that a user can do, without Qt."""
