"""Reads an HTTP request, and refuses those that another site's page makes through the user's browser."""

import ipaddress
import re
import socket
from collections.abc import Collection
from dataclasses import dataclass
from http import HTTPStatus
from urllib.parse import urlsplit

# Browsers send the cookies of every other server on localhost along.
MOST_REQUEST_BYTES = 16 << 10
_FIRST_LINE = re.compile(r"([A-Z]+) (/[^ ?]*)\S* HTTP/1\.[01]")
_BLANK_LINE = re.compile(rb"\r?\n\r?\n")


class RefusedError(Exception):
    def __init__(self, status: HTTPStatus, why: str = "") -> None:
        super().__init__(why or status.phrase)
        self.status = status


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    headers: dict[str, str]


def read_request(connection: socket.socket) -> Request:
    data = b""
    while not (end := _BLANK_LINE.search(data)):
        if len(data) >= MOST_REQUEST_BYTES:
            raise RefusedError(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)
        if not (more := connection.recv(MOST_REQUEST_BYTES - len(data))):
            raise ConnectionAbortedError
        data += more
    first, *lines = re.split(r"\r?\n", data[: end.start()].decode("latin-1"))
    if not (match := _FIRST_LINE.fullmatch(first)):
        raise RefusedError(HTTPStatus.BAD_REQUEST)
    pairs = (line.partition(":") for line in lines)
    return Request(match[1], match[2], {name.lower(): value.strip() for name, _, value in pairs})


def check_asker(request: Request, own_names: Collection[str]) -> None:
    # A site can point a name of its own at this computer, and the browser then lets it read the answers.
    if not _is_ours(request.headers.get("host", "localhost"), own_names):
        raise RefusedError(HTTPStatus.FORBIDDEN, "Use this computer's number in the address, such as 127.0.0.1")
    # An overlay may show the page in a frame, whose pixels it cannot read.
    shows_page = request.path == "/" and request.headers.get("sec-fetch-mode") == "navigate"
    if request.headers.get("sec-fetch-site") in ("cross-site", "same-site") and not shows_page:
        raise RefusedError(HTTPStatus.FORBIDDEN, "Other sites may not fetch the picture")


def _is_ours(host: str, own_names: Collection[str]) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name in own_names or ipaddress.ip_address(name) is not None
    except ValueError:
        return False
