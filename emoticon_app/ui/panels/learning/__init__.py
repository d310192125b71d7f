"""Teaching a control what to play."""
