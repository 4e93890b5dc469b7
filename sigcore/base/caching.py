"""The base of every class that has a `cached_property`."""

from typing import Any


class Caching:
    """It can be pickled while another thread fills a property, as the app's threads do."""

    def __getstate__(self) -> dict[str, Any]:
        return vars(self).copy()
