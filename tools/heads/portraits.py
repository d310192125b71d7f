"""Each person's default picture. Shows measure their shots from it, so it must not follow a new haircut."""

# The middle and the height, in metres.
PORTRAITS = {
    "ada": (0.0, -0.01053, -0.013, 0.29573),
    "kofi": (0.0, -0.02359, -0.015, 0.32759),
    "mei": (0.0, -0.01923, -0.018, 0.28339),
}
