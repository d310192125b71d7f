"""What a rig is made of."""
