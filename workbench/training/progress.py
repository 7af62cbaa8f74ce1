"""What a training run reports. Nothing here loads torch, so the window can read a child's reports."""

import json
from dataclasses import asdict, dataclass

TOO_FEW = "There are too few approved sentences to judge the new model; about 50 would do."


@dataclass(frozen=True)
class Step:
    task: str
    done: float
    """The share of the work, from 0 to 1."""
    loss: float


@dataclass(frozen=True)
class Epoch:
    task: str
    number: int
    loss: float
    scores: dict[str, float]

    def __str__(self) -> str:
        scores = "".join(f"  {metric} {value:.2f}" for metric, value in self.scores.items())
        return f"{self.task} epoch {self.number}  loss {self.loss:.3f}{'  dev:' if scores else ''}{scores}"


@dataclass(frozen=True)
class Note:
    text: str

    def __str__(self) -> str:
        return self.text


def start_note(model: str, learnt: int, held_out: int) -> Note:
    more = f"; {held_out:,} more are held out" if held_out else ""
    return Note(f"Starting from {model}, with {learnt:,} sentence{'' if learnt == 1 else 's'}{more}.")


def score_note(name: str, scores: dict[str, float]) -> Note:
    return Note(f"{name}:" + "".join(f"  {metric} {value:.2f}" for metric, value in scores.items()))


@dataclass(frozen=True)
class Outcome:
    """How retraining ended. The scores are on held-out sentences, and empty if those were too few."""

    folder: str
    learnt: int
    held_out: int
    before: dict[str, float]
    after: dict[str, float]
    new_labels: list[str]

    def __str__(self) -> str:
        lines = [f"Sentences learnt from: {self.learnt:,}."]
        if self.new_labels:
            lines.append(f"New labels: {', '.join(self.new_labels)}.")
        if not self.after:
            lines.append(TOO_FEW)
        else:
            lines.append(f"On {self.held_out:,} sentences that were held out:")
        for metric, after in self.after.items():
            before = f"{self.before[metric]:5.1f} -> " if self.before else ""
            lines.append(f"  {metric:<6} {before}{after:5.1f}")
        return "\n".join(lines)


Event = Step | Epoch | Note | Outcome
_EVENTS: dict[str, type[Event]] = {kind.__name__: kind for kind in (Step, Epoch, Note, Outcome)}


def to_json(event: Event) -> str:
    return json.dumps({"event": type(event).__name__, **asdict(event)})


def from_json(line: str) -> Event:
    fields = json.loads(line)
    return _EVENTS[fields.pop("event")](**fields)
