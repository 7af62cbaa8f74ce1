"""The stage that makes a sentence's enhanced graph, if it has one, follow its new basic tree."""

from collections.abc import Iterable, Iterator

from workbench.pipeline.stages.stage import Layer, Parse, Stage
from workbench.treebank.edits.enhanced import follow_basic_tree


class EnhancedStage(Stage):
    needs, gives = Layer.TREE, Layer.ENHANCED

    def run(self, parses: Iterable[Parse]) -> Iterator[Parse]:
        for parse in parses:
            old = parse.partial.sentence
            if any(word.deps != "_" for word in old.words):
                pinned = {pin.word for pin in parse.partial.decided if pin.column == "deps"}
                parse.words = list(follow_basic_tree(old, old.replace(words=parse.words), but=pinned).words)
            yield parse
