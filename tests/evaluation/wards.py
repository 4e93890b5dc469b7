"""The generated ward as a file, under names that are trouble in Markdown, Python and Excel."""

import pandas as pd

from sigcore import generators

HR, TEMP, TARGET = "=hr'); raise SystemExit #", '![t](http://x.invalid/t) $"""\\', "label"


def write_ward(path, count=60, seed=0, target=True):
    data, tables = generators.ward(count, seed=seed), []
    for name, stream, label in zip(data.ids, data.streams, data.targets, strict=True):
        table = pd.DataFrame(stream.readings, columns=[HR, TEMP, "spo2"])
        known = {TARGET: f"={label}"} if target else {}
        tables.append(table.assign(id=f"p{name}", time=stream.times, **known))
    pd.concat(tables).to_csv(path, index=False)
    return str(path)
