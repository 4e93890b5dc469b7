"""What data with no labels can still tell: what is unusual, what leads, and what differs."""

from .groups import GroupComparison, compare_groups
from .leads import find_leads
from .unusual import find_unusual

__all__ = ["GroupComparison", "compare_groups", "find_leads", "find_unusual"]
