"""The card of a segmenter or an embedding."""

from collections.abc import Mapping, Sequence

from workbench.training.card import card
from workbench.training.segmenters.config import SegmenterConfig
from workbench.training.segmenters.corpus import Corpus

_METHOD = "Precision, recall and F1 of words, and recall of those not in the criterion's training text"


def segmenter_card(
    config: SegmenterConfig, corpora: Sequence[Corpus], scores: Mapping[str, dict[str, float]]
) -> str:
    purpose = (
        "It finds words. Sentences, tags and trees come from the default model of its language."
        if corpora
        else "It holds character vectors, for a segmenter's `start_from`."
    )
    facts = {"Started from": f"`{config.training.start_from}`"} if config.training.start_from else {}
    for corpus in corpora:
        words = sum(map(len, corpus.train))
        facts[f"Criterion `{corpus.criterion}`"] = f"{len(corpus.train):,} lines, {words:,} words"
    return card(config.model, purpose, facts, config.model.credit, _METHOD, scores)
