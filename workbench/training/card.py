"""A model's card: what it is, what it learnt from, and how well it does."""

from collections.abc import Sequence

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
        metrics = [metric for metric in _SHOWN if metric in next(iter(model.manifest.scores.values()))]
        lines += [
            "",
            "## Scores",
            "",
            f"F1 {scored_on}, by the official UD scorer, with the weights as stored.",
            "",
        ]
        lines += [f"| Set | {' | '.join(metrics)} |", "|---" * (len(metrics) + 1) + "|"]
        for name, scores in model.manifest.scores.items():
            lines.append(f"| {name} | {' | '.join(f'{scores[metric]:.2f}' for metric in metrics)} |")
    return "\n".join([*lines, ""])
