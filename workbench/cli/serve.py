"""`workbench serve`."""

from typing import Annotated

import typer

from workbench.cli.options import Device, warn
from workbench.errors import WorkbenchError

_LOOPBACK = "127.0.0.1"


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8001,
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other computers in, with no password.")] = _LOOPBACK,
    device: Device = None,
) -> None:
    """Serve a page that draws a sentence's tree, and UDPipe's REST interface."""
    import socket
    from ipaddress import ip_address

    import waitress

    from workbench.neural.device import using_device
    from workbench.server.app import LARGEST_REQUEST, create_app

    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family)
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise WorkbenchError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host."
        ) from error
    bound, port, *_ = listener.getsockname()
    is_private, name = ip_address(bound).is_loopback, f"[{host}]" if ":" in host else host
    with using_device(device):
        app = create_app(["localhost", _LOOPBACK, name] if is_private else None, device)
    audience = "this computer" if is_private else "anyone who can reach it"
    warn(f"serving http://{name}:{port}/ to {audience}. Ctrl-C stops it.")
    # The server's own limit is higher than the application's, whose refusal explains more.
    waitress.serve(
        app, sockets=[listener], max_request_body_size=20 * LARGEST_REQUEST, ident="Parse Workbench"
    )
