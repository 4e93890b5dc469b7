"""Augmentations: functions from a stream to a stream, so they chain in any order.

Each is written for values shaped (..., length, channels). `table` lists them all, and `chain`
applies several by name.
"""
