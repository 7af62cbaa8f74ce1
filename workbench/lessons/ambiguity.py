"""The readings of an ambiguous sentence side by side, each with the parser's probability."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from workbench.algorithms.eisner import best_projective_tree
from workbench.algorithms.projectivity import crossings
from workbench.drawing.figure import Figure, column, flow, row
from workbench.drawing.kit import Emphasis, Kit
from workbench.drawing.shapes import Font
from workbench.lessons.attachment import Phrase, phrases_in, spelt
from workbench.lessons.examples import heads_of
from workbench.lessons.stanford import as_stanford
from workbench.lessons.study import Study
from workbench.pipeline.opinions import percent
from workbench.treebank.sentence import Sentence
from workbench.treebank.trees import descendants

# Large enough that no other arc moves unless it would cross the one that is forced.
_STAYING = 1000


class Reading(NamedTuple):
    title: str
    paraphrase: str
    tree: Sentence
    probability: float


@dataclass(frozen=True)
class Ambiguity:
    name: str
    readings: Sequence[Reading]
    question: tuple[int, ...] = ()
    """A phrase's noun and its sites, which stay the same when one word is changed."""

    def figure(self, kit: Kit, stanford: bool = False, before: "Ambiguity | None" = None) -> Figure:
        """`before` is the same question about the sentence as it was before a word was changed."""
        pictures = _pictures(kit, [reading.tree for reading in self.readings], stanford)
        width, height = max(360, *(p.width for p in pictures)), max(p.height for p in pictures)
        cards = []
        for rank, (reading, picture) in enumerate(zip(self.readings, pictures, strict=True)):
            share = [
                kit.bar(reading.probability, 150),
                kit.text(percent(reading.probability), Font.HEADING, "accent"),
            ]
            if before:
                share.append(kit.text(f"was {percent(before.readings[rank].probability)}", ink="muted"))
            parts = [kit.paragraph(reading.title, width, Font.HEADING), row(share, 10, 0.5)]
            cards.append(
                column(
                    [*parts, picture.within(width, height, 0, 1), kit.paragraph(reading.paraphrase, width)], 8
                )
            )
        tallest = max(card.height for card in cards)
        framed = [card.within(0, tallest, 0, 0).padded(14, 12).framed(None, "border", 10) for card in cards]
        rest = max(0.0, 1 - sum(reading.probability for reading in self.readings))
        note = f"The bars are the parser's probabilities. It gives {percent(rest)} to all other analyses."
        return column([flow(framed, kit.width, 14), kit.paragraph(note, ink="muted")], 12)


def ambiguities(study: Study) -> list[Ambiguity]:
    """The example's own readings, and then each prepositional phrase with several attachment sites."""
    given = [_given(study)] if len(study.readings) > 1 else []
    tree = study.tree
    if not study.readings and crossings(heads_of(tree)):  # A crossing arc would hide a site.
        tree = study.labelled(best_projective_tree(study.arcs))
    return given + [_of_phrase(study, tree, phrase) for phrase in phrases_in(tree) if len(phrase.sites) > 1]


def plain_tree(kit: Kit, study: Study, stanford: bool) -> Figure:
    note = kit.paragraph(
        "No prepositional phrase in this tree has more than one word to attach to.", ink="muted"
    )
    return column([note, _pictures(kit, [study.tree], stanford)[0]], 12)


def _pictures(kit: Kit, trees: Sequence[Sentence], stanford: bool) -> list[Figure]:
    trees = list(map(as_stanford, trees)) if stanford else trees
    marks = dict.fromkeys(_differing(trees), Emphasis("changed", "≠"))
    return [kit.tree(tree, marks, tags="xpos" if stanford else "upos") for tree in trees]


def _given(study: Study) -> Ambiguity:
    trees, readings = study.readings, []
    differing = _differing(trees)
    moved = [word for word in differing if len({tree.words[word - 1].head for tree in trees}) > 1]
    for number, tree in enumerate(trees, 1):
        heads = heads_of(tree)
        probability = study.probability({word: heads[word - 1] for word in moved})
        for word in set(differing).difference(moved):
            label = tree.words[word - 1].deprel
            known = label in study.labels
            probability *= study.relations[word, heads[word - 1], study.labels.index(label)] if known else 0
        readings.append(Reading(f"Reading {number}", tree.comment("reading") or "", tree, float(probability)))
    return Ambiguity("The given readings", readings)


def _of_phrase(study: Study, sentence: Sentence, phrase: Phrase) -> Ambiguity:
    readings = []
    for site in phrase.sites:
        scores = study.forcing({phrase.noun: site})
        scores[range(1, len(scores)), heads_of(sentence)] += _STAYING
        tree = study.labelled(best_projective_tree(scores))
        level = {phrase.sites[0]: "High attachment", phrase.sites[-1]: "Low attachment"}.get(
            site, "Attachment"
        )
        title = f"{level}, to “{sentence.words[site - 1].form}”"
        paraphrase = _paraphrase(tree, phrase, site, study.language == "en")
        readings.append(Reading(title, paraphrase, tree, study.probability({phrase.noun: site})))
    return Ambiguity(
        spelt(sentence, range(phrase.first, phrase.last + 1)), readings, (phrase.noun, *phrase.sites)
    )


def _paraphrase(tree: Sentence, phrase: Phrase, site: int, in_english: bool) -> str:
    """Explain a reading. In English, fronting or a cleft gives an unambiguous paraphrase."""
    word, own = tree.words[site - 1], set(range(phrase.first, phrase.last + 1))
    if word.upos not in ("NOUN", "PROPN"):
        moved, frame = descendants(tree, phrase.noun), "{}, {}." if word.head == 0 else ""
        meaning = f"“{spelt(tree, own)}” tells how, where or when, and goes with “{word.form}”."
    else:
        markers = {
            w.id.word for w in tree.words if w.head == site and w.deprel == "case" and w.id.word < site
        }
        moved = descendants(tree, site) - markers
        has_subject = any(each.deprel.startswith("nsubj") for each in tree.words)
        is_argument = (
            word.deprel.startswith(("obj", "obl", "nsubj")) and tree.words[(word.head or 1) - 1].head == 0
        )
        frame = "it was {} that {}." if has_subject and is_argument else ""
        meaning = f"“{spelt(tree, own)}” tells which {word.form} is meant."
    rest = [w.id.word for w in tree.words if w.id.word not in moved and w.upos != "PUNCT"]
    if not (in_english and frame and rest) or tree.text.endswith("?"):
        return meaning
    text = frame.format(_in_mid_sentence(tree, sorted(moved)), _in_mid_sentence(tree, rest))
    return f"{text[0].upper()}{text[1:]} So {meaning}"


def _in_mid_sentence(tree: Sentence, numbers: Sequence[int]) -> str:
    text, first = spelt(tree, numbers), tree.words[0]
    keeps_its_capital = numbers[0] != 1 or first.upos == "PROPN" or first.form == "I"
    return text if keeps_its_capital else text[:1].lower() + text[1:]


def _differing(trees: Sequence[Sentence]) -> list[int]:
    columns = zip(*(tree.words for tree in trees), strict=True)
    return [number for number, words in enumerate(columns, 1) if len({(w.head, w.deprel) for w in words}) > 1]
