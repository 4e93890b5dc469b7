"""The one-sentence answer to "do signatures predict my outcome?"."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from .scores import Score, shown


@dataclass(frozen=True)
class Verdict:
    answer: Literal["yes", "unclear", "no"]
    sentence: str

    def __str__(self) -> str:
        return self.sentence


def judge(signatures: Score, baselines: Mapping[str, Score], target: str) -> Verdict:
    """Yes only if signatures clearly beat the best baseline. The first is a blind guess."""
    guess, best = next(iter(baselines)), max(baselines, key=lambda name: baselines[name].merit)

    def against(name: str) -> str:
        ours, theirs = shown(signatures.value), shown(baselines[name].value)
        return f"{name} ({signatures.metric} {ours} against {theirs})."

    claim = f'signatures predict "{target}"'
    if baselines[best].beats(signatures):
        return Verdict("no", f"No: these {claim} worse than {against(best)}")
    if not signatures.beats(baselines[guess]):
        return Verdict("no", f"No: these {claim} no better than {against(guess)}")
    if not signatures.beats(baselines[best]):
        return Verdict(
            "unclear", f"Not clearly: {claim}, but not measurably better than {against(best)}"
        )
    return Verdict("yes", f"Yes: {claim} better than the best baseline, {against(best)}")


def judge_shuffle(shuffled: Score, baselines: Mapping[str, Score]) -> str:
    """What a score on shuffled targets says about the method."""
    guess = next(iter(baselines.values()))
    if guess.value > shuffled.high if guess.metric == "RMSE" else guess.value < shuffled.low:
        return "Shuffled targets beat a blind guess. That happens by chance about one time in 40."
    return "Shuffled targets do no better than a blind guess, as they should."
