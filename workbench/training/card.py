"""A model's card: what it is, what it learnt from, and how well it does."""

from collections.abc import Mapping, Sequence

from workbench.pipeline.model import Model
from workbench.training.config import Config
from workbench.treebank.partial import Partial

_SHOWN = ("Sentences", "Words", "Lemmas", "UPOS", "XPOS", "UFeats", "UAS", "LAS")


def model_card(model: Model, config: Config, examples: Sequence[Partial], scored_on: str) -> str:
    words = sum(len(example.sentence.words) for example in examples)
    lines = [
        f"# Model `{model.name}`",
        "",
        f"{config.model.description or 'A model for Parse Workbench'}.",
        "",
        "It finds sentences and words, and gives lemmas, tags, features and dependency trees.",
        "`config.ini` has the settings of its training, and `train.log` the scores after each epoch.",
        "",
        f"- **Language:** {config.model.language}",
        f"- **Started from:** `{config.encoder.name}` ({model.manifest.encoder.layers} layers)",
        f"- **Trained on:** {len(examples):,} sentences, {words:,} words",
        f"- **Licence:** {config.model.licence}",
    ]
    if config.data.credit:
        lines += ["", "## Data", "", config.data.credit]
    if model.manifest.scores:
        method = f"F1 {scored_on}, by the official UD scorer, with the weights as stored."
        lines += ["", "## Scores", "", method, "", *score_table(model.manifest.scores, _SHOWN)]
    return "\n".join([*lines, ""])


def score_table(scores: Mapping[str, dict[str, float]], wanted: Sequence[str]) -> list[str]:
    metrics = [metric for metric in wanted if all(metric in row for row in scores.values())]
    rows = (f"| {name} | {' | '.join(f'{row[m]:.2f}' for m in metrics)} |" for name, row in scores.items())
    return [f"| Set | {' | '.join(metrics)} |", "|---" * (len(metrics) + 1) + "|", *rows]
