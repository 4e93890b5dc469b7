"""How a file was read, in a form that can be saved and applied to other files."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from ..base.errors import InputError
from .names import RUN_COLUMN
from .options import Options
from .roles import Roles
from .table import Table


@dataclass(frozen=True)
class Schema:
    """How a file was read. It names columns and channels, and holds no ids or rows.

    Parameters
    ----------
    options : Options
        The options that were given, with every role filled in.
    answers : dict
        The date order and decimal mark that the file showed. They settle a later file that
        would otherwise be ambiguous.

    Examples
    --------
    >>> schema = Schema(Options(id=["patient"], channels=["hr"]), {"dates": "day-first"})
    >>> Schema.from_dict(schema.to_dict()) == schema
    True
    """

    options: Options
    answers: dict[str, str]

    @classmethod
    def settled(cls, table: Table, roles: Roles, channels: tuple[str, ...]) -> "Schema":
        """The schema of a table that has been read."""
        # With one measurement a row, the channels are named by cells.
        chosen: dict[str, Any] = vars(roles) | ({"channels": channels} if roles.variable else {})
        chosen["id"] = roles.id or table.options.id
        mark = {"decimal": table.decimal} if table.decimal else {}
        return cls(replace(table.options, **chosen), table.answers | mark)

    @classmethod
    def of(
        cls, channels: Sequence[str], covariates: Sequence[str], time_unit: str | None
    ) -> "Schema":
        """For data that came from no file, and so knows only its columns' names."""
        return cls(Options(channels=channels, covariates=covariates, time_unit=time_unit), {})

    def to_dict(self) -> dict[str, Any]:
        """The schema as lists, text and numbers, ready for JSON."""
        return {"options": self.options.given, "answers": dict(self.answers)}

    @classmethod
    def from_dict(cls, saved: Any) -> "Schema":
        """The schema that `to_dict` gave. Anything else is refused."""
        try:
            return cls(Options(**saved["options"]), Options(**saved["answers"]).given)
        except (KeyError, TypeError) as error:
            raise InputError("The description of how to read files is damaged.") from error

    def format_options(self, **changes: Any) -> Options:
        """The options that turn another file into a table, before its columns are known."""
        kept = asdict(self.options) | {"sheet": None, "outcomes_sheet": None, "join": None}
        return Options(**kept | changes)

    def role_options(self, table: Table, outcomes: Table | None) -> Options:
        """The options for `table`, which needs no target, split or group, and may rename its id."""
        options = table.options
        names = [*table.columns, *(outcomes.columns if outcomes else ())]
        present = {name.casefold() for name in names}
        has_target = table.has_header and (options.target or "").casefold() in present
        own = {name.casefold() for name in [*table.columns, RUN_COLUMN]}
        has_ids = all(name.casefold() in own for name in options.id or ())
        is_wide = options.layout == "wide"  # its rows may be longer, with or without labels
        return replace(
            options,
            id=options.id if has_ids else None,
            target=options.target if has_target else None if is_wide and not outcomes else "",
            group=options.group if (options.group or "").casefold() in present else "",
            channels=None if is_wide else options.channels,
            split="",
        )
