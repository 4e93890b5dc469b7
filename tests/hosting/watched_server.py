"""`sigcore app`, or `streamlit run`, with the outside lookup patched out and a view of memory."""

import gc
import sys

from starlette.responses import JSONResponse
from starlette.routing import Route
from streamlit import net_util

lookups = []
net_util.get_external_ip = net_util.get_internal_ip = lambda: lookups.append(1)


async def report(request):
    """How many lookups were asked for, and the size of each large buffer that holds a text."""
    text = request.query_params["text"].encode()
    buffers = {
        id(held): len(held)
        for owner in gc.get_objects()
        for held in gc.get_referents(owner)
        if type(held) is bytes and len(held) > 10_000 and text in held
    }
    visitors = sum(type(held).__name__ == "Visitor" for held in gc.get_objects())
    return JSONResponse({"lookups": len(lookups), "copies": len(buffers), "visitors": visitors})


if __name__ == "__main__":
    from streamlit.web.cli import main as streamlit

    from sigcore_app import cli, server

    server.ROUTES.append(Route("/report", report))
    (streamlit if sys.argv[1] == "run" else cli.main)()
