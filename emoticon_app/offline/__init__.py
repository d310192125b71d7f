"""Takes and poses to files and pictures, and files to takes."""
