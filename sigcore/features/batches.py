from ..streams.batches import WindowBatches, part

__all__ = ["WindowBatches", "part"]
