"""Old names, until their users have moved to `study`."""

from .study import KINDS, cut_off, durations, infer_kind, prepare
from .study import Study as Task
from .study import TargetKind as Kind

__all__ = ["KINDS", "Kind", "Task", "cut_off", "durations", "infer_kind", "prepare"]
