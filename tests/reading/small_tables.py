"""Small tables written on one line, with " / " between rows."""

import sigcore as sc


def file(text, name="table.csv"):
    return name, text.replace(" / ", "\n").encode()


def read(text, **options):
    return sc.read_streams(file(text), **options)


def series(data, channel=0):
    return [stream.values[:, channel].tolist() for stream in data.streams]


def changes(data):
    """The last value less the first, for each channel of each stream."""
    return [(stream.values[-1] - stream.values[0]).round(9).tolist() for stream in data.streams]
