"""OpenGL 3.3 drawing, in a window or without one."""
