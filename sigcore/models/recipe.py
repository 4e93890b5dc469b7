"""Every choice that makes a model, short of the data."""

from dataclasses import dataclass, fields
from typing import Any

from ..augment.chain import Chain, Step, as_transforms


@dataclass(frozen=True)
class Recipe:
    """`SignatureRegressor(**recipe.parameters)` fits it again.

    >>> print(Recipe("time,basepoint", depth=3, penalty=0.1))
    ridge on time,basepoint at depth 3, windows 1, penalty 0.1
    """

    augment: Chain = "time,basepoint"
    """Kept as text, unless it holds a function of the user's own."""
    depth: int = 2
    windows: int = 1
    model: Any = "ridge"
    """A name in `MODELS`, or a scikit-learn estimator."""
    penalty: float | str = "auto"

    def __post_init__(self) -> None:
        steps = as_transforms(self.augment)
        named = all(isinstance(step, Step) for step in steps)
        object.__setattr__(self, "augment", ",".join(map(str, steps)) if named else steps)

    @property
    def parameters(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __str__(self) -> str:
        chain = ",".join(getattr(s, "__name__", str(s)) for s in as_transforms(self.augment))
        penalty = self.penalty if isinstance(self.penalty, str) else f"{self.penalty:.4g}"
        terms = f"{chain or 'the plain path'} at depth {self.depth}, windows {self.windows}"
        if not isinstance(self.model, str):
            return f"{type(self.model).__name__} on {terms}"
        return f"{self.model} on {terms}, penalty {penalty}"
