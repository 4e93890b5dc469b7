"""One HTML file that tells a result to someone who does not have the data."""

from .sections import report_html

__all__ = ["report_html"]
