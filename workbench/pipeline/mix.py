"""Stages from several models, as one name that a draft or a setting can hold. Nothing here loads torch."""

import re
from typing import NamedTuple

from workbench.pipeline.catalog import DEFAULTS, Kind, ModelError, kind_of, usable

_WRITTEN = re.compile(r"(?P<trees>.*?)(?:, tags by (?P<tags>.*?))?(?:, words by (?P<words>.*))?", re.DOTALL)


class Mix(NamedTuple):
    """`tags` and `words` are empty where the model of the trees does that too."""

    trees: str
    tags: str = ""
    words: str = ""

    @classmethod
    def read(cls, text: str) -> "Mix":
        """From what `str` gave, such as `en-lstm, tags by en`."""
        match = _WRITTEN.fullmatch(text)
        assert match, "every part of the pattern is optional"
        return cls(**match.groupdict(""))

    def __str__(self) -> str:
        tags, words = (
            f", {stage} by {name}" * bool(name)
            for stage, name in (("tags", self.tags), ("words", self.words))
        )
        return self.trees + tags + words

    def completed(self) -> "Mix":
        """Checked, and with its language's default parser for a tagger that stands alone."""
        trees, tags, words = self
        if (about := usable(trees)).kind is Kind.TAGGER:
            trees, tags = about.language if about.language in DEFAULTS else DEFAULTS[0], tags or trees
        if tags and kind_of(tags) not in (Kind.PARSER, Kind.TAGGER):
            raise ModelError(f"The model {tags} is of the kind {kind_of(tags)}, and gives no tags.")
        return Mix(trees, tags * (tags != trees), words * (words != trees))
