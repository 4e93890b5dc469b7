"""The model file. docs/keeping.md describes its format."""

from .model_file import contents, load_model, save_model

__all__ = ["contents", "load_model", "save_model"]
