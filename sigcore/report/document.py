"""The parts of a self-contained HTML page. It is built as a tree, so text is never markup."""

from collections.abc import Iterable, Sequence
from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

from plotly.graph_objects import Figure
from plotly.offline import get_plotlyjs

from ..plots.style import Spec
from .anonymous import anonymous

# The browser itself refuses any request, whatever a name in the data or Plotly might ask for.
_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"


def element(name: str, content: str | Iterable[Element] = "", /, **attributes: str) -> Element:
    """An element that holds text or other elements. `name` may end in a class, as "p.aside"."""
    tag, _, style = name.partition(".")
    made = Element(tag, attributes | ({"class": style} if style else {}))
    if isinstance(content, str):
        made.text = content
    else:
        made.extend(content)
    return made


def section(title: str, *parts: Element) -> Element:
    return element("section", [element("h2", title), *parts])


def bullets(sentences: Iterable[str]) -> Element:
    return element("ul", (element("li", sentence) for sentence in sentences))


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> Element:
    def row(tag: str, cells: Sequence[str]) -> Element:
        return element("tr", (element(tag, cell) for cell in cells))

    body = element("tbody", (row("td", cells) for cells in rows))
    return element("table", [element("thead", [row("th", heads)]), body])


def picture(figure: Spec, caption: str, height: int = 320) -> Element:
    """Every figure of the report comes through here, so none keeps what names a case."""
    drawn = Figure(anonymous(figure)).update_layout(template="plotly_white")
    drawing = element("div", style=f"height: {height}px", role="img")
    drawing.attrib |= {"aria-label": caption, "data-figure": drawn.to_json()}
    return element("figure", [drawing, element("figcaption", caption)])


def document(title: str, parts: Iterable[Element]) -> str:
    """The whole page, with its styles and Plotly inside it."""
    style, script = (
        (files(__package__) / name).read_text(encoding="utf-8") for name in ("page.css", "page.js")
    )
    head = [
        element("meta", charset="utf-8"),
        element("meta", content=_POLICY, **{"http-equiv": "Content-Security-Policy"}),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("title", title),
        element("link", rel="icon", href="data:,"),
        element("style", style),
    ]
    body = [element("main", parts), element("script", get_plotlyjs()), element("script", script)]
    page = element("html", [element("head", head), element("body", body)], lang="en")
    return f"<!doctype html>\n{tostring(page, 'unicode', method='html')}\n"
