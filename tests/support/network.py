import socket


def receiver():
    udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 21)
    udp.bind(("127.0.0.1", 0))
    udp.settimeout(10)
    return udp


def address_of(udp):
    return f"127.0.0.1:{udp.getsockname()[1]}"


def free_port():
    with receiver() as udp:
        return udp.getsockname()[1]
