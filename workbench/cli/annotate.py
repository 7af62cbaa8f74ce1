"""The commands that run a model: `segment`, `tag` and `parse`."""

from enum import StrEnum
from typing import Annotated

import typer

from workbench.cli.options import STANDARD_INPUT, File, Output, write_output


class Language(StrEnum):
    EN = "en"
    ZH = "zh"


class Layout(StrEnum):
    TEXT = "text"
    LINES = "lines"
    TOKENS = "tokens"
    CONLLU = "conllu"


class Decoder(StrEnum):
    MST = "mst"
    EISNER = "eisner"


Lang = Annotated[
    Language | None, typer.Option(help="Use this language's default model.  [default: by script]")
]
Model = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME|DIR", help="An installed model or a folder. Repeat it to mix stages."),
]
Criterion = Annotated[
    str | None,
    typer.Option(
        metavar="ud|pku|ctb|sxu", parser=str.lower, help="The standard for Chinese words, or one of your own."
    ),
]
Encoding = Annotated[str | None, typer.Option(help="Of raw text, such as gb18030.  [default: detected]")]
Input = Annotated[
    Layout | None,
    typer.Option(
        "--input",
        help="Running text; a sentence a line; the same, split into words; or CoNLL-U.  "
        "[default: conllu for a treebank, else text]",
    ),
]
Beam = Annotated[
    int | None, typer.Option(min=1, max=64, help="For a transition parser, or else a word-based segmenter.")
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Keep only the words of CoNLL-U input.")]


def segment(
    file: File = STANDARD_INPUT,
    output: Output = None,
    lang: Lang = None,
    model: Model = None,
    criterion: Criterion = None,
    encoding: Encoding = None,
    layout: Input = None,
    beam: Beam = None,
) -> None:
    """Print a sentence a line, with spaces between its words."""
    from workbench.cli.job import Job, Models

    job = Job(file, layout, encoding, Models(model, lang, criterion, beam))
    write_output((" ".join(word.form for word in s.words) + "\n" for s in job.segmented()), output)


def tag(
    file: File = STANDARD_INPUT,
    output: Output = None,
    lang: Lang = None,
    model: Model = None,
    criterion: Criterion = None,
    encoding: Encoding = None,
    layout: Input = None,
    overwrite: Overwrite = False,
    xpos: Annotated[
        bool, typer.Option("--xpos", help="Print the treebank's own tags instead of UPOS.")
    ] = False,
) -> None:
    """Print a sentence a line, as word/TAG pairs."""
    from workbench.cli.job import Job, Models

    job = Job(file, layout, encoding, Models(model, lang, criterion), overwrite)
    write_output(
        (" ".join(f"{w.form}/{w.xpos if xpos else w.upos}" for w in s.words) + "\n" for s in job.tagged()),
        output,
    )


def parse(
    file: File = STANDARD_INPUT,
    output: Output = None,
    lang: Lang = None,
    model: Model = None,
    criterion: Criterion = None,
    encoding: Encoding = None,
    layout: Input = None,
    overwrite: Overwrite = False,
    decoder: Annotated[
        Decoder, typer.Option(help="Any tree, or only trees without crossing arcs.")
    ] = Decoder.MST,
    beam: Beam = None,
) -> None:
    """Print CoNLL-U. Gaps and drafts in CoNLL-U input are filled in around what a person gave."""
    from workbench.cli.job import Job, Models

    job = Job(file, layout, encoding, Models(model, lang, criterion, beam), overwrite)
    write_output(job.parsed(projective=decoder is Decoder.EISNER), output)
