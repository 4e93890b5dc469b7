"""Streams, and sets of them."""
