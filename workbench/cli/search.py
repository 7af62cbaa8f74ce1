"""`workbench search`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from workbench.cli.options import Output, warn, write_output
from workbench.cli.overwriting import protect_inputs
from workbench.cli.treebanks import Files, read_treebanks

if TYPE_CHECKING:
    from workbench.treebank.search import Hit, Query


def search(
    pattern: Annotated[str, typer.Argument(help="Plain words, or a Grew pattern.", show_default=False)],
    files: Files,
    count: Annotated[bool, typer.Option("--count", help="Print only the number of matches.")] = False,
    output: Output = None,
) -> None:
    """Find words or a Grew pattern. Prints a match a line: place, sent_id, words and text."""
    from workbench.treebank.search import compile_query

    protect_inputs(output, *files)
    query = compile_query(pattern)
    found = _find(query, files)
    if count:
        write_output([f"{sum(len(hit.matches) for _, _, hit in found)}\n"], output)
    else:
        write_output((_describe(query, name, line, hit) for name, line, hit in found), output)


def _find(query: "Query", files: list[Path]) -> Iterator[tuple[str, int, "Hit"]]:
    """Each hit, after its file's name and its sentence's first line."""
    from workbench.treebank.review import has_heads
    from workbench.treebank.search import find_hits

    for name, file in read_treebanks(files):
        lines = file.first_lines()
        for sentence, line in zip(file.sentences, lines, strict=True):
            if not has_heads(sentence) and sentence.problem:
                warn(f"{name}, line {line + sentence.problem_line}: {sentence.problem}; it is not searched")
        for hit in find_hits(query, file.sentences):
            yield name, lines[hit.position], hit


def _describe(query: "Query", name: str, line: int, hit: "Hit") -> str:
    from workbench.treebank.sentence import ROOT, Sentence

    sentence = Sentence.from_source(hit.sentence.source)  # A copy, so that the file stays unsplit.
    forms = {ROOT: "ROOT"} | {node.id: node.form for node in sentence.nodes}
    text, rows = " ".join(sentence.text.split()), []
    for match in hit.matches:
        words = [f"{node}:{forms.get(node, '_')}" for node in match.nodes]
        if query.node_names:
            words = [f"{label}={word}" for label, word in zip(query.node_names, words, strict=True)]
        offset = next((sentence.line_of(node) for node in match.nodes if node != ROOT), 0)
        rows.append(f"{name}:{line + offset}\t{sentence.sent_id or '_'}\t{' '.join(words) or '_'}\t{text}\n")
    return "".join(rows)
