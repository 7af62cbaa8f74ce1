"""`workbench evaluate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from workbench.cli.options import Output, name_of, read_input, text_in, write_output
from workbench.cli.overwriting import protect_inputs
from workbench.errors import WorkbenchError

if TYPE_CHECKING:
    from workbench.treebank.sentence import Sentence


def evaluate(
    gold: Annotated[Path, typer.Argument(help="CoNLL-U, or a sentence a line with spaces between words.")],
    system: Annotated[Path, typer.Argument(help="The same text, in either format; - for standard input.")],
    output: Output = None,
    vocabulary: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Segmented training text, to score unseen words too.")
    ] = None,
) -> None:
    """Score a system's output with the official UD scorer. Segmented text is scored on its words."""
    from workbench.treebank.scoring import score_segmentation, score_trees

    protect_inputs(output, gold, system, vocabulary)
    sides = _read(gold), _read(system)
    have_trees = all(any(word.head is not None for s in side for word in s.words) for side in sides)
    scores = (score_trees if have_trees else score_segmentation)(*sides, (name_of(gold), name_of(system)))
    rows = [f"{metric:<10}{p:10.2f}{r:10.2f}{f1:10.2f}\n" for metric, (p, r, f1) in scores.items()]
    if vocabulary:
        rows.append(_recall_of_unseen(*sides, _read(vocabulary)))
    write_output([f"{'Metric':<10}{'Precision':>10}{'Recall':>10}{'F1':>10}\n", *rows], output)


def _recall_of_unseen(*texts: list["Sentence"]) -> str:
    from workbench.treebank.bakeoff import bakeoff_scores, vocabulary_of

    gold, system, seen = (["".join(t.form.split()) for s in text for t in s.tokens()] for text in texts)
    recall = bakeoff_scores([gold], [system], vocabulary_of([seen])).get("OOV recall")
    return "" if recall is None else f"{'Unseen':<20}{recall:10.2f}\n"


def _read(file: Path) -> list["Sentence"]:
    from workbench.treebank.conllu import looks_like_treebank, parse_treebank
    from workbench.treebank.rawtext import raw_sentences

    data, name = read_input(file, may_be_text=True), name_of(file)
    if looks_like_treebank(data):
        sentences = list(parse_treebank(data, name).sentences)
    else:
        sentences = raw_sentences(text_in(data, name), layout="tokens", prefix="line", name=name)
    if not sentences:
        raise WorkbenchError(f"{name}: there are no sentences to score")
    return sentences
