"""How many corrections the pins save a simulated annotator, on gold words.

python benchmarks/corrections.py MODEL GOLD.conllu

The annotator fixes the leftmost word whose head or whole relation is wrong, and pins the head and relation
of that word only. The sentence is parsed again, until it is gold.
Target: 15% fewer corrections than the first parse had errors.
"""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from workbench.pipeline.pipeline import Pipeline
from workbench.pipeline.scorer import score
from workbench.pipeline.trees import attach_all, best_heads
from workbench.treebank.conllu import read_treebank
from workbench.treebank.partial import Partial
from workbench.treebank.review import Pin
from workbench.treebank.sentence import Sentence

Reparse = Callable[[Sequence[Partial]], list[Sentence]]


def errors(gold: Sentence, parsed: Sentence) -> list[int]:
    pairs = zip(gold.words, parsed.words, strict=True)
    return [word.id.word for word, guess in pairs if (word.head, word.deprel) != (guess.head, guess.deprel)]


def count_corrections(gold: Sequence[Sentence], first: Sequence[Sentence], reparse: Reparse) -> int:
    # A Partial shows the parser only its words and its pinned columns, so it can carry the gold sentence.
    partials, parsed, corrections = [Partial(sentence) for sentence in gold], first, 0
    while partials := [
        Partial(partial.sentence, partial.decided | {Pin(wrong[0], "head"), Pin(wrong[0], "deprel")})
        for partial, guess in zip(partials, parsed, strict=True)
        if (wrong := errors(partial.sentence, guess))
    ]:
        corrections += len(partials)
        parsed = reparse(partials)
    return corrections


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("gold", type=Path)
    options = parser.parse_args()

    pipeline = Pipeline(options.model)
    gold = read_treebank(options.gold).sentences
    unpinned = {gold[index]: scored for index, scored in score(pipeline.model, [Partial(s) for s in gold])}

    def decode_only(partials: Sequence[Partial]) -> list[Sentence]:
        constrained = (replace(unpinned[partial.sentence], partial=partial) for partial in partials)
        return [
            (sentence := scored.partial.sentence).replace(
                words=attach_all(scored, sentence.words, best_heads(scored))
            )
            for scored in constrained
        ]

    first = decode_only([Partial(sentence) for sentence in gold])
    words = sum(len(sentence.words) for sentence in gold)
    wrong = sum(len(errors(*pair)) for pair in zip(gold, first, strict=True))
    print(f"Errors in the first parse: {wrong:,} ({100 * wrong / words:.2f} per 100 words)")
    for name, reparse in (("Pins only constrain the decoder", decode_only), ("As shipped", pipeline.parse)):
        needed = count_corrections(gold, first, reparse)
        print(
            f"{name}: {needed:,} corrections ({100 * needed / words:.2f} per 100 words), "
            f"{1 - needed / wrong:.1%} fewer"
        )


if __name__ == "__main__":
    main()
