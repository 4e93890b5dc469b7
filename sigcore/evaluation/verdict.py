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
    """Yes only if signatures clearly beat every baseline. The first baseline is a blind guess."""
    guess = next(iter(baselines))
    ranked = sorted(baselines, key=lambda name: -baselines[name].merit)
    better = [name for name in ranked if baselines[name].beats(signatures)]
    level = [name for name in ranked if not signatures.beats(baselines[name])]

    def against(name: str) -> str:
        ours, theirs = shown(signatures.value), shown(baselines[name].value)
        return f"{name} ({signatures.metric} {ours} against {theirs})."

    if better:
        return Verdict(
            "no", f'No: these signatures predict "{target}" worse than {against(better[0])}'
        )
    if guess in level:
        opening = f'No: these signatures predict "{target}" no better than'
        return Verdict("no", f"{opening} {against(guess)}")
    if level:
        opening = f'Not clearly: signatures predict "{target}", but within chance of'
        return Verdict("unclear", f"{opening} {against(level[0])}")
    opening = f'Yes: signatures predict "{target}" better than every baseline, the best being'
    return Verdict("yes", f"{opening} {against(ranked[0])}")


def judge_shuffle(shuffled: Score, baselines: Mapping[str, Score]) -> str:
    """What a score on shuffled targets says about the method."""
    guess = next(iter(baselines.values()))
    if guess.value > shuffled.high if guess.metric == "RMSE" else guess.value < shuffled.low:
        return "Shuffled targets beat a blind guess. That happens by chance about one time in 40."
    return "Shuffled targets do no better than a blind guess, as they should."
