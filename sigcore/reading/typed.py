"""Typed or pasted cells, as a file."""

import re

from ..base.errors import InputError
from ..base.wording import quoted

TYPED_NAME = "pasted.txt"


def typed_file(text: str) -> tuple[str, bytes]:
    """Typed or pasted cells as a (name, bytes) source."""
    bare = text.strip()
    if re.match(r"[(\[]", bare) and (points := re.findall(r"[(\[]([^()\[\]]*)[)\]]", bare)):
        if stray := re.sub(r"[(\[][^()\[\]]*[)\]]", "", bare).strip("()[],; \t\r\n"):
            raise InputError(f"{quoted([stray])} stands outside the brackets.")
        text = bare = (
            "\n".join(points) if len(points) == 1 else "\n".join(points).replace(",", "\t")
        )
    if not bare:
        raise InputError("There are no rows yet. Type some numbers, such as 1, 6, 3, 9, 5.")
    if "\n" not in bare:
        between = next((mark for mark in ("\t", ";") if mark in bare), r"\s*,\s*|\s+")
        text = "\n".join(f'"{cell}"' for cell in re.split(between, bare.replace('"', "")))
    return TYPED_NAME, text.encode(errors="replace")
