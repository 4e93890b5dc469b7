"""Signatures of one stream: their words, algebra and kernels, and the one backend."""
