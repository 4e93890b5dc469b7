"""How many terms there are, in Python integers, which cannot overflow."""


def term_count(channels: int, depth: int, *, log: bool = False) -> int:
    """How many terms a signature or log-signature stores. The constant is not among them.

    Parameters
    ----------
    channels : int
        The number of channels in the path.
    depth : int
        The longest word.
    log : bool
        Whether to count a log-signature's terms.

    Returns
    -------
    int
        The length of `values`.

    Examples
    --------
    >>> import sigcore as sc
    >>> sc.term_count(2, 2), sc.term_count(2, 2, log=True)
    (6, 3)
    """
    return sum(level_sizes(channels, depth, log=log))


def level_sizes(channels: int, depth: int, *, log: bool = False) -> list[int]:
    """The number of terms at each level from 1 to `depth`."""
    sizes: list[int] = []
    for level in range(1, depth + 1):
        size = int(channels) ** level
        if log:
            # Every word is a rotation of a power of exactly one Lyndon word.
            periodic = sum(n * sizes[n - 1] for n in range(1, level) if level % n == 0)
            size = (size - periodic) // level
        sizes.append(size)
    return sizes
