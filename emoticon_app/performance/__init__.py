"""From input events to channels (`step`), and from channels to a pose (`evaluate`)."""
