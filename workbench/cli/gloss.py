"""`workbench gloss`."""

from typing import Annotated

import typer

from workbench.cli.options import File, Output, name_of, read_input, warn, warn_of_problems, write_output
from workbench.cli.overwriting import protect_inputs
from workbench.errors import WorkbenchError


def gloss(
    file: File,
    mend_pinyin: Annotated[
        bool, typer.Option("--mend-pinyin", help="Also replace a Translit that is not the word's reading.")
    ] = False,
    output: Output = None,
) -> None:
    """Write each Chinese word's pinyin and English gloss into MISC, where it has no Translit or Gloss."""
    from workbench.hanzi.glossing import count_other_pinyin, glossed
    from workbench.hanzi.readings import readings_in
    from workbench.treebank.conllu import looks_like_treebank, parse_treebank

    protect_inputs(output, file, keeps_treebank=True)
    name, data = name_of(file), read_input(file)
    if not looks_like_treebank(data):
        raise WorkbenchError(
            f"{name} is not CoNLL-U. For raw text, use: workbench parse FILE | workbench gloss -"
        )
    treebank = parse_treebank(data, name)
    if not any(map(readings_in, treebank.sentences)):
        raise WorkbenchError(f"{name}: there are no Chinese words to gloss.")
    warn_of_problems(treebank, name)
    sentences, others = [], 0
    for sentence in treebank.sentences:
        sentences.append(glossed(sentence, mend_pinyin=mend_pinyin))
        others += 0 if mend_pinyin else count_other_pinyin(sentence)
    write_output([treebank.to_bytes(sentences)], output)
    if others:
        warn(
            f"{name}: the dictionary disagrees with {others:,} Translit values. --mend-pinyin replaces them."
        )
