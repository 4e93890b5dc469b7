"""The one-sentence answer to "do signatures predict my outcome?"."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from .baselines import BLIND_GUESSES
from .scores import Score, shown


@dataclass(frozen=True)
class Verdict:
    answer: Literal["yes", "unclear", "no"]
    sentence: str
    predicts: bool
    """Whether signatures beat every blind guess, even if some other baseline beats them."""

    def __str__(self) -> str:
        return self.sentence


def judge(signatures: Score, baselines: Mapping[str, Score], target: str) -> Verdict:
    """Yes only if signatures clearly beat every blind guess, and the best baseline."""
    ranked = sorted(baselines, key=lambda name: -baselines[name].merit)
    unbeaten = [n for n in baselines if n in BLIND_GUESSES and not signatures.beats(baselines[n])]
    # The first guess is the one that a reader has in mind, such as a forecast's last value.
    rival = unbeaten[0] if unbeaten else ranked[0]
    theirs = baselines[rival]
    against = f"{rival} ({signatures.brief} against {shown(theirs.value)})."
    is_level = shown(signatures.value) == shown(theirs.value)
    is_ahead = signatures.merit > theirs.merit and not is_level
    claim = f'signatures predict "{target}"'

    if theirs.beats(signatures) and not is_level:
        return Verdict("no", f"No: these {claim} worse than {against}", not unbeaten)
    if unbeaten:
        how = "not measurably better" if is_ahead else "no better"
        return Verdict("no", f"No: these {claim} {how} than {against}", False)
    if is_ahead and signatures.beats(theirs):
        return Verdict("yes", f"Yes: {claim} better than the best baseline, {against}", True)
    how = "not measurably better than" if is_ahead else "score worse, within chance, than"
    how = "only as well as" if is_level else how
    return Verdict("unclear", f"Not clearly: {claim}, but {how} {against}", True)


def judge_shuffle(shuffled: Score, baselines: Mapping[str, Score]) -> str:
    """What a score on shuffled targets says about the method."""
    guesses = (score for name, score in baselines.items() if name in BLIND_GUESSES)
    guess = max(guesses, key=lambda score: score.merit)
    if guess.value > shuffled.high if guess.metric == "RMSE" else guess.value < shuffled.low:
        return "Shuffled targets beat a blind guess. That happens by chance about one time in 40."
    return "Shuffled targets do no better than a blind guess, as they should."
