"""The errors that sigcore raises. Their messages are fit to show a user."""


class InputError(ValueError):
    """The data or a setting cannot be used as given."""


class LimitError(InputError):
    """The request is past one of the limits in `sigcore.limits`."""


class AmbiguityError(InputError):
    """A file can be read in two ways, and an option settles which."""

    def __init__(self, question: str, option: str, readings: dict[str, str]) -> None:
        super().__init__(question, option, readings)
        self.option = option
        self.readings = readings
        """For each value of the option, what the example would then mean."""

    @property
    def question(self) -> str:
        return str(self.args[0])

    def __str__(self) -> str:
        choices = " or ".join(f'{self.option}="{value}"' for value in self.readings)
        return f"{self.question} Settle it with {choices}."
