"""What a crash leaves on disk, and how a recording becomes a take."""
