"""Every choice that makes a model, short of the data."""

from dataclasses import dataclass, fields
from typing import Any

from ..augment.chain import Chain, Step, as_transforms


@dataclass(frozen=True)
class Recipe:
    """Every choice that makes a model. `SignatureRegressor(**recipe.parameters)` fits it again.

    Parameters
    ----------
    augment : str, list or None
        A chain of augmentations, such as "time,basepoint".
    depth : int
        The highest level of signature terms.
    windows : int
        Dyadic levels: 3 gives the whole stream, its halves and its quarters.
    model : str or scikit-learn estimator
        A name in `sigcore.models.MODELS`, or an estimator to fit to the terms.
    penalty : float or "auto"
        The strength of the regularisation, on scaled terms.

    Examples
    --------
    >>> import sigcore as sc
    >>> print(sc.Recipe("time,basepoint", depth=3, penalty=0.1))
    ridge on time,basepoint at depth 3, windows 1, penalty 0.1
    """

    augment: Chain = "time,basepoint"
    """Kept as text, unless it holds a function of the user's own."""
    depth: int = 2
    windows: int = 1
    model: Any = "ridge"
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
