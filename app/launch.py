"""What the command line tells the server and the pages."""

from pathlib import Path

# The FILE of `sigcore app FILE`. Every visitor starts with it as their upload.
opening_file: Path | None = None
opens_browser = False
