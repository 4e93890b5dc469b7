"""`sigcore app`, or `streamlit run`, with the outside lookup patched out and a view of memory."""

import gc
import sys

from starlette.responses import JSONResponse
from starlette.routing import Route
from streamlit import net_util

lookups = []
net_util.get_external_ip = net_util.get_internal_ip = lambda: lookups.append(1)


def buffers(owner):
    """The bytes that an object holds, also through tuples that the collector does not list."""
    for held in gc.get_referents(owner):
        if type(held) is bytes:
            yield held
        elif type(held) in (tuple, dict) and not gc.is_tracked(held):
            yield from buffers(held)


async def report(request):
    """How many lookups were asked for, large buffers hold a text, and visitors are remembered."""
    text = request.query_params["text"].encode()
    everything = (held for owner in gc.get_objects() for held in buffers(owner))
    copies = {id(held) for held in everything if len(held) > 10_000 and text in held}
    visitors = sum(type(held).__name__ == "Visitor" for held in gc.get_objects())
    return JSONResponse({"lookups": len(lookups), "copies": len(copies), "visitors": visitors})


if __name__ == "__main__":
    from streamlit.web.cli import main as streamlit

    from sigcore_app import cli, server

    server.ROUTES.append(Route("/report", report))
    (streamlit if sys.argv[1] == "run" else cli.main)()
