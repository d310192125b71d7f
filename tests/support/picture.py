import io
import socket

import numpy as np
from PIL import Image


def free_tcp_port():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        return listening.getsockname()[1]


def ask(port, path, *headers, method="GET", host="127.0.0.1"):
    connection = socket.create_connection(("127.0.0.1", port), 40)
    connection.sendall("\r\n".join([f"{method} {path} HTTP/1.1", f"Host: {host}", *headers, "", ""]).encode())
    return connection


def fetch(port, path, *headers, **options):
    with ask(port, path, *headers, **options) as connection, connection.makefile("rb") as file:
        head, _, body = file.read().partition(b"\r\n\r\n")
    return int(head.split()[1]), head.decode(), body


def still(port):
    return np.asarray(Image.open(io.BytesIO(fetch(port, "/frame.png")[2])))
