"""Faces from pictures, by MediaPipe's Face Landmarker in a process of its own."""
