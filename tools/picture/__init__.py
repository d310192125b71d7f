"""The picture in real receivers: Chromium, OBS and NDI. Linux only."""
