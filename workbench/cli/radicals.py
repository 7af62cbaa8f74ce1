"""`workbench radicals`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import StrEnum
from itertools import chain
from typing import TYPE_CHECKING, Annotated

import typer

from workbench.cli.options import STANDARD_INPUT, Output, name_of, read_input, text_in, write_output
from workbench.cli.overwriting import protect_inputs
from workbench.errors import WorkbenchError

if TYPE_CHECKING:
    from workbench.hanzi.readings import Reading
    from workbench.hanzi.table import CharacterTable
    from workbench.hanzi.tree import Component

_MOST_DRAWN = 40
_LONGEST_TAGGED = 10_000


class Format(StrEnum):
    TEXT = "text"
    SVG = "svg"
    PNG = "png"


def radicals(
    text: Annotated[list[str], typer.Argument(help="Chinese text, or - for standard input.")],
    output: Output = None,
    to: Annotated[Format | None, typer.Option(help="[default: by the name after -o, else text]")] = None,
) -> None:
    """Print each Chinese character's parts and reading, and its word's pinyin and gloss."""
    from workbench.hanzi.concordance import characters_in
    from workbench.hanzi.corrections import users_table

    if text == [str(STANDARD_INPUT)]:
        protect_inputs(output, STANDARD_INPUT)
        text = [text_in(read_input(STANDARD_INPUT, may_be_text=True), name_of(STANDARD_INPUT))]
    if not (characters := characters_in("".join(text))):
        raise WorkbenchError("There is no Chinese character in this text.")
    suffix = output.suffix.lower().removeprefix(".") if output else ""
    to = to or (Format(suffix) if suffix in list(Format) else Format.TEXT)
    if to is not Format.TEXT and len(characters) > _MOST_DRAWN:
        raise WorkbenchError(
            f"A figure holds up to {_MOST_DRAWN} characters, and this text has {len(characters):,}."
        )
    table = users_table()
    words = [_trees_of(table, form, reading) for form, reading in _words_in("\n".join(text))]
    trees = list(chain.from_iterable(dict.fromkeys(map(tuple, words))))
    if to is Format.TEXT:
        write_output(_outlines(words), output)
    elif to is Format.SVG:
        from workbench.drawing.svg import svg_of_components

        write_output([svg_of_components(trees)], output)
    else:
        from workbench.gui.figures.render import png_of_components

        write_output([png_of_components(trees)], output)


def _trees_of(table: "CharacterTable", form: str, reading: "Reading") -> "list[Component]":
    """A word of one character needs no caption, since that character has its pinyin and gloss."""
    from workbench.hanzi.tree import decompose_word

    trees = decompose_word(table, form, reading)
    return [replace(tree, caption="") for tree in trees] if len(form) == 1 else trees


def _words_in(text: str) -> "list[tuple[str, Reading]]":
    """Each once. The parser takes seconds, so it is asked only where a reading depends on it."""
    from workbench.hanzi.readings import chinese_words, needs_tagging, reading_of

    if len(text) <= _LONGEST_TAGGED and needs_tagging(text):
        return list(dict.fromkeys(_parsed_words(text)))
    return [(form, reading) for form in dict.fromkeys(chinese_words(text)) if (reading := reading_of(form))]


def _parsed_words(text: str) -> "Iterator[tuple[str, Reading]]":
    """A word that the dictionary lacks comes in pieces, because the text may be a list of characters."""
    from workbench.hanzi.readings import chinese_words, readings_in, readings_of_pieces
    from workbench.pipeline.build import build_pipeline
    from workbench.store.languages import default_model
    from workbench.treebank.rawtext import raw_sentences

    drafts = build_pipeline(default_model("zh")).draft(raw_sentences(text, prefix="s"))
    for sentence in chain.from_iterable(drafts):
        readings = readings_in(sentence)
        for word in sentence.words:
            if (pieces := chinese_words(word.form)) == [word.form] and word.id in readings:
                yield word.form, readings[word.id]
            else:
                yield from zip(pieces, readings_of_pieces(pieces, word.upos), strict=True)


def _outlines(words: "Iterable[list[Component]]") -> "Iterator[str]":
    """A character comes once for each of its readings."""
    from workbench.hanzi.tree import outline

    found: dict[tuple[str, str], tuple[Component, dict[str, None]]] = {}
    for word in words:
        for tree in word:
            _, captions = found.setdefault((tree.character, tree.pinyin), (tree, {}))
            if word[0].caption:
                captions[word[0].caption] = None
    return (outline(tree, list(captions)) for tree, captions in found.values())
