"""How many corrections the pins save a simulated annotator, on gold words.

python benchmarks/corrections.py MODEL GOLD.conllu

The annotator fixes the leftmost word whose head or whole relation is wrong, and pins the head and relation
of that word only. The sentence is parsed again, until it is gold.
Target: 15% fewer corrections than the first parse had errors.
"""

import argparse
import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from workbench.algorithms.chu_liu_edmonds import best_tree
from workbench.pipeline.build import build_pipeline
from workbench.pipeline.pipeline import Pipeline
from workbench.pipeline.stages.scoring import score
from workbench.pipeline.stages.trees import allowed_arcs, attach_all, best_heads
from workbench.treebank.conllu import read_treebank
from workbench.treebank.partial import Partial
from workbench.treebank.review import Pin, takes_pins, with_pins
from workbench.treebank.sentence import Sentence, Word

Reparse = Callable[[Sequence[Partial]], list[Sentence]]
Choose = Callable[[Sequence[int]], int]


def forms(sentence: Sentence) -> tuple[str, ...]:
    return tuple(word.form for word in sentence.words)


def errors(gold: Sentence, parsed: Sentence) -> list[int]:
    pairs = zip(gold.words, parsed.words, strict=True)
    return [word.id.word for word, guess in pairs if (word.head, word.deprel) != (guess.head, guess.deprel)]


def corrected(gold: Sentence, parsed: Sentence, number: int, blank: bool) -> Sentence:
    """The draft with one more word made gold and pinned. With `blank`, the other words have no arcs."""
    earlier = Partial.of(parsed).decided if takes_pins(parsed) else frozenset()
    pins = earlier | {Pin(number, "head"), Pin(number, "deprel")}
    words = [
        replace(Word(word.id, word.form) if blank else guess, head=word.head, deprel=word.deprel)
        if Pin(word.id.word, "head") in pins
        else (Word(word.id, word.form) if blank else guess)
        for word, guess in zip(gold.words, parsed.words, strict=True)
    ]
    return Sentence(words) if blank else with_pins(Sentence(words), pins)


def count_corrections(
    gold: Sequence[Sentence],
    first: Sequence[Sentence],
    reparse: Reparse,
    choose: Choose = min,
    blank: bool = False,
) -> int:
    pairs, corrections = list(zip(gold, first, strict=True)), 0
    while pairs := [
        (aim, corrected(aim, guess, choose(wrong), blank))
        for aim, guess in pairs
        if (wrong := errors(aim, guess))
    ]:
        corrections += len(pairs)
        partials = [Partial.of(sentence) for _, sentence in pairs]
        parsed = (
            with_pins(s, partial.decided) for s, partial in zip(reparse(partials), partials, strict=True)
        )
        pairs = list(zip((aim for aim, _ in pairs), parsed, strict=True))
    return corrections


def after_one_tag(
    gold: Sequence[Sentence], pipeline: Pipeline, bare: Sequence[Partial]
) -> tuple[int, int, int]:
    """The sentences with a wrong UPOS, and their wrong arcs before and after the leftmost is corrected."""
    aims, drafts = [], []
    for aim, guess in zip(gold, pipeline.parse(bare), strict=True):
        if word := next((w for w, g in zip(aim.words, guess.words, strict=True) if w.upos != g.upos), None):
            words = [replace(g, upos=word.upos) if g.id == word.id else g for g in guess.words]
            aims.append(aim)
            drafts.append(with_pins(Sentence(words), [Pin(word.id.word, "upos")]))
    again = pipeline.parse([Partial.of(draft) for draft in drafts])
    return len(aims), *(sum(map(len, map(errors, aims, trees))) for trees in (drafts, again))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("gold", type=Path)
    parser.add_argument("--variants", action="store_true", help="also measure three other settings")
    options = parser.parse_args()

    pipeline = build_pipeline(options.model)
    gold = read_treebank(options.gold).sentences
    bare = [Partial(Sentence(Word(word.id, word.form) for word in sentence.words)) for sentence in gold]
    unpinned = {forms(bare[index].sentence): scored for index, scored in score(pipeline.model, bare)}

    def decode_only(partials: Sequence[Partial]) -> list[Sentence]:
        constrained = (replace(unpinned[forms(partial.sentence)], partial=partial) for partial in partials)
        return [
            (sentence := scored.partial.sentence).replace(
                words=attach_all(scored, sentence.words, best_heads(scored, allowed_arcs(scored), best_tree))
            )
            for scored in constrained
        ]

    first = decode_only(bare)
    words = sum(len(sentence.words) for sentence in gold)
    wrong = sum(len(errors(*pair)) for pair in zip(gold, first, strict=True))
    print(f"Errors in the first parse: {wrong:,} ({100 * wrong / words:.2f} per 100 words)")
    trials = {"As shipped": (pipeline.parse,)}
    if options.variants:
        trials["Pins only constrain the decoder"] = (decode_only,)
        trials["Errors fixed in random order"] = (pipeline.parse, random.Random(1).choice)
        trials["Partial trees, with no draft"] = (pipeline.parse, min, True)
    for name, trial in trials.items():
        needed = count_corrections(gold, first, *trial)
        print(
            f"{name}: {needed:,} corrections ({100 * needed / words:.2f} per 100 words), "
            f"{1 - needed / wrong:.1%} fewer"
        )
    tags, before, after = after_one_tag(gold, pipeline, bare)
    print(f"Correcting one tag in each of {tags:,} sentences: {before:,} wrong arcs become {after:,}")


if __name__ == "__main__":
    main()
