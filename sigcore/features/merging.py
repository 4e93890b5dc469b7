from ..signatures.backend import step_work

__all__ = ["step_work"]
