"""`workbench radicals`."""

from enum import StrEnum
from typing import Annotated

import typer

from workbench.cli.options import STANDARD_INPUT, Output, name_of, read_input, text_in, write_output
from workbench.cli.overwriting import protect_inputs
from workbench.errors import WorkbenchError

_MOST_DRAWN = 40


class Format(StrEnum):
    TEXT = "text"
    SVG = "svg"
    PNG = "png"


def radicals(
    text: Annotated[list[str], typer.Argument(help="Chinese text, or - for standard input.")],
    output: Output = None,
    to: Annotated[Format | None, typer.Option(help="[default: by the name after -o, else text]")] = None,
) -> None:
    """Print the parts of each Chinese character, with their layout, roles, pinyin and glosses."""
    from workbench.hanzi.concordance import characters_in
    from workbench.hanzi.corrections import users_table
    from workbench.hanzi.tree import decompose, outline

    if text == [str(STANDARD_INPUT)]:
        protect_inputs(output, STANDARD_INPUT)
        text = [text_in(read_input(STANDARD_INPUT, may_be_text=True), name_of(STANDARD_INPUT))]
    table = users_table()
    trees = [decompose(table, character) for character in characters_in("".join(text))]
    if not trees:
        raise WorkbenchError("There is no Chinese character in this text.")
    suffix = output.suffix.lower().removeprefix(".") if output else ""
    to = to or (Format(suffix) if suffix in list(Format) else Format.TEXT)
    if to is Format.TEXT:
        write_output(map(outline, trees), output)
    elif len(trees) > _MOST_DRAWN:
        raise WorkbenchError(
            f"A figure holds up to {_MOST_DRAWN} characters, and this text has {len(trees):,}."
        )
    elif to is Format.SVG:
        from workbench.drawing.svg import svg_of_components

        write_output([svg_of_components(trees)], output)
    else:
        from workbench.gui.figures.render import png_of_components

        write_output([png_of_components(trees)], output)
