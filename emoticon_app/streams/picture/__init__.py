"""The audience's picture for other programs: a web page, a raw stream and NDI."""
