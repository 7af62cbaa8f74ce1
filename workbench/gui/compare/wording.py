"""What the comparison says about a difference, in words."""

from collections.abc import Sequence

from workbench.treebank.attributes import join_items, split_items
from workbench.treebank.comparison.choice import Choice
from workbench.treebank.comparison.words import Match
from workbench.treebank.sentence import Word

NOTHING = "(nothing)"


def describe(choice: Choice, difference: Match | None) -> tuple[str, str, str]:
    """What the difference is about, what mine has there, and what theirs has."""
    if difference is None:
        my_lines, their_lines = (
            "\n".join(lines).replace("\t", " ") or NOTHING for lines in choice.other_lines
        )
        return "Other lines", my_lines, their_lines
    alignment = choice.alignment
    mine = alignment.mine[difference.mine.start : difference.mine.stop]
    theirs = alignment.theirs[difference.theirs.start : difference.theirs.stop]
    if not difference.is_pair:
        subject = " ".join(word.form for word in min(filter(None, (mine, theirs)), key=len))
        return subject, _division(mine, alignment.mine), _division(theirs, alignment.theirs)
    columns = alignment.differing_columns(difference)
    return (
        f"{mine[0].id}  {mine[0].form}",
        _columns(mine[0], theirs[0], columns, alignment.mine),
        _columns(theirs[0], mine[0], columns, alignment.theirs),
    )


def _division(words: Sequence[Word], sentence: Sequence[Word]) -> str:
    return "\n".join(f"{word.form}  {word.upos}  {_arc(word, sentence)}" for word in words) or NOTHING


def _columns(word: Word, other: Word, columns: Sequence[str], sentence: Sequence[Word]) -> str:
    lines = [_arc(word, sentence)] if "head" in columns or "deprel" in columns else []
    for column in columns:
        if column in ("feats", "misc"):
            shared = split_items(other.column(column))
            own = [item for item in split_items(word.column(column)) if item not in shared]
            lines.append(f"{column.upper()}  {join_items(own)}")
        elif column == "extra":
            lines.append(f"Extra columns  {' '.join(word.extra) or '_'}")
        elif column not in ("head", "deprel"):
            lines.append(f"{column.upper()}  {word.column(column)}")
    return "\n".join(lines)


def _arc(word: Word, sentence: Sequence[Word]) -> str:
    if not word.head:
        return word.deprel if word.head == 0 else "not attached"
    return f"{word.deprel} of {sentence[word.head - 1].form} ({word.head})"
