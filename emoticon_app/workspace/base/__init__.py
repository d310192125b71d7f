"""What every model shares: undo, jobs, the engine, and ways to tell and ask the user."""
