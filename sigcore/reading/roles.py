"""The columns in each role."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from .names import CLASS_COLUMN, FILE_COLUMN, RUN_COLUMN, find_present, is_named
from .table import Table


@dataclass(frozen=True)
class Roles:
    """The columns in each role, under the names of the options that would choose them."""

    layout: str = "long"
    id: tuple[str, ...] = ()
    time: tuple[str, ...] = ()
    variable: str = ""
    value: str = ""
    channels: tuple[str, ...] = ()
    target: str = ""
    split: str = ""
    group: str = ""
    covariates: tuple[str, ...] = ()

    def guessing(self, table: Table, **guesses: Any) -> "Roles":
        """With these guesses, for the roles that the caller has not named."""
        return replace(self, **{r: g for r, g in guesses.items() if r not in table.options.given})

    def spare(self, table: Table) -> list[str]:
        """The file's own columns that have no role yet, and that no option asks for."""
        taken = {*self.id, *self.time, self.variable, self.value, *self.channels, self.target}
        taken |= {self.split, self.group, *self.covariates, FILE_COLUMN, CLASS_COLUMN, RUN_COLUMN}
        for role in ("target", "split", "covariates", *["channels"] * (not self.variable)):
            taken.update(find_present(getattr(table.options, role), table.names))
        return [name for name in table.names if name not in taken]

    def moments(self, table: Table, *labels: str) -> int:
        """How many rows the id, the time, the variable and these columns tell apart."""
        return table.distinct(*self.id, *self.time, *filter(None, [self.variable]), *labels)


def named(names: Sequence[str], *meanings: str) -> list[str]:
    return [name for name in names if is_named(name, *meanings)]
