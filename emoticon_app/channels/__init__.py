"""Channel names and ranges, ticks, and the events that inputs emit."""
