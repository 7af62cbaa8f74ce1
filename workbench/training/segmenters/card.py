"""The card of a segmenter or an embedding."""

from collections.abc import Mapping, Sequence

from workbench.training.card import score_table
from workbench.training.segmenters.config import SegmenterConfig
from workbench.training.segmenters.corpus import Corpus


def segmenter_card(
    config: SegmenterConfig, corpora: Sequence[Corpus], scores: Mapping[str, dict[str, float]]
) -> str:
    about = config.model
    purpose = (
        "It finds words. Sentences, tags and trees come from the default model of its language."
        if corpora
        else "It holds character vectors, for a segmenter's `start_from`."
    )
    lines = [
        f"# Model `{about.name}`",
        "",
        f"{about.description or 'A model for Parse Workbench'}.",
        "",
        purpose,
    ]
    lines += [
        "`config.ini` has the settings of its training, and `train.log` the scores after each epoch.",
        "",
    ]
    lines.append(f"- **Language:** {about.language}")
    if config.training.start_from:
        lines.append(f"- **Started from:** `{config.training.start_from}`")
    for corpus in corpora:
        words = sum(map(len, corpus.train))
        lines.append(f"- **Criterion `{corpus.criterion}`:** {len(corpus.train):,} lines, {words:,} words")
    lines.append(f"- **Licence:** {about.licence}")
    if about.credit:
        lines += ["", "## Data", "", about.credit]
    if scores:
        method = (
            "Precision, recall and F1 of words, and recall of those not in the criterion's training text,"
        )
        lines += ["", "## Scores", "", method, "with the weights as stored.", ""]
        lines += score_table(scores, ("P", "R", "F", "OOV recall"))
    return "\n".join([*lines, ""])
