"""Figures of a transition sequence: the stack, the buffer, the partial tree and the history."""

from collections.abc import Sequence
from itertools import chain

from workbench.algorithms.projectivity import crossings
from workbench.drawing.figure import Figure, column, flow, row
from workbench.drawing.kit import Emphasis, Kit
from workbench.drawing.shapes import Font
from workbench.drawing.tikz import latex_text, tikz_of
from workbench.lessons.derivation import Deliberation, Derivation
from workbench.lessons.examples import heads_of
from workbench.pipeline.opinions import percent

TITLES = ("Step", "Transition", "Stack", "Buffer", "New arc")
_RECENT_STEPS = 8
_WORDS_IN_A_CELL = 4


def step_figure(
    kit: Kit,
    derivation: Derivation,
    step: int,
    weighed: Deliberation | None = None,
    *,
    with_goal: bool = False,
) -> Figure:
    state, goal = derivation.states[step], derivation.gold
    wrong = [word for word, head in enumerate(state.heads) if head not in (None, goal.heads[word])]
    marks = dict.fromkeys(derivation.attached(step), Emphasis("success")) | dict.fromkeys(
        wrong, Emphasis("error", "!")
    )
    stacked = dict.fromkeys(state.stack, Emphasis("accent"))
    tree = kit.tree(derivation.tree(step), marks, stacked, rows_of=derivation.sentence)
    # The words stay where they are while the arcs grow above them.
    room = max(
        kit.tree(each).height for each in (derivation.sentence, derivation.tree(len(derivation.transitions)))
    )
    first = max(0, step - _RECENT_STEPS + 1)
    tables = [_history(kit, derivation, range(first, step + 1), _WORDS_IN_A_CELL, marked=step - first)]
    if weighed:
        tables = [*_deliberation(kit, weighed, step), *tables]
    words = column([kit.paragraph(derivation.explanation(step)), _verdict(kit, derivation, step)])
    return column(
        [
            kit.text(f"{derivation.system.name.capitalize()}, step {step}", Font.HEADING),
            words.within(0, 2 * Font.PROSE.line_height, 0, 0),
            _memory(kit, derivation, step),
            flow(
                [tree.within(0, room + Font.TAG.line_height, 0, 1), *_goal(kit, derivation, with_goal)],
                kit.width,
                30,
            ),
            kit.paragraph(derivation.obstacle(), ink="error"),
            flow(tables, kit.width, 24),
        ],
        10,
    )


def derivation_figure(kit: Kit, derivation: Derivation) -> Figure:
    last = len(derivation.transitions)
    title = kit.text(derivation.system.name.capitalize(), Font.HEADING)
    history = _history(kit, derivation, range(last + 1), 2 * _WORDS_IN_A_CELL)
    obstacle = kit.paragraph(derivation.obstacle(), history.width, ink="error")
    return column([title, kit.tree(derivation.tree(last)), history, *_goal(kit, derivation), obstacle], 10)


def derivation_latex(derivation: Derivation) -> str:
    last = len(derivation.transitions)
    rows = [TITLES, *((str(step), *derivation.row(step, 2 * _WORDS_IN_A_CELL)) for step in range(last + 1))]
    head, *body = (f"  {' & '.join(map(latex_text, cells))} \\\\" for cells in rows)
    lines = [r"\begin{tabular}{rlrll}", head + r" \hline", *body, r"\end{tabular}"]
    return "\n".join([tikz_of(derivation.tree(last)), *lines, ""])


def _memory(kit: Kit, derivation: Derivation, step: int) -> Figure:
    state, names = derivation.states[step], derivation.names
    stack = [kit.chip(names[word], "accent") for word in state.stack]
    buffer = [kit.chip(names[word]) for word in state.buffer]
    parts = [
        column(
            [kit.caption(title), flow(chips or [kit.text("empty", ink="muted").padded(0, 4)], kit.width, 4)],
            3,
        )
        for title, chips in (("Stack, with its top on the right", stack), ("Buffer", buffer))
    ]
    return flow(parts, kit.width, 22)


def _verdict(kit: Kit, derivation: Derivation, step: int) -> Figure:
    state, gold = derivation.states[step], derivation.gold
    if lost := derivation.lost(step):
        return kit.paragraph(f"That move lost {derivation.gold_arcs(lost)}.", ink="error")
    if not derivation.system.legal(state):
        right = sum(head == wanted for head, wanted in zip(state.heads, gold.heads, strict=True))
        size = len(state.heads) - 1
        return kit.paragraph(
            f"Done: {right} of {size} heads are right.", ink="success" if right == size else "error"
        )
    return (
        Figure()
        if derivation.is_on_track(step)
        else kit.paragraph("The gold tree is out of reach.", ink="muted")
    )


def _history(
    kit: Kit, derivation: Derivation, steps: Sequence[int], most: int, marked: int | None = None
) -> Figure:
    return kit.table(TITLES, [(str(step), *derivation.row(step, most)) for step in steps], (1, 0, 1), marked)


def _deliberation(kit: Kit, weighed: Deliberation, step: int) -> list[Figure]:
    winner, tables = weighed.beams[-1][0].transitions, []
    if step < len(weighed.options):
        options = weighed.options[step]
        rows = [
            (str(transition), row([kit.bar(p, 70), kit.text(percent(p), Font.LABEL)], 6, 0.5))
            for transition, p in options
        ]
        taken = next(
            (rank for rank, (transition, _) in enumerate(options) if transition == winner[step]), None
        )
        tables.append(kit.table(["Next move", f"By {weighed.model}"], rows, marked=taken))
    if len(beam := weighed.beams[step]) > 1:
        paths = [each.transitions for each in beam]
        lines = [
            (("… " if len(path) > 2 else "") + "  ".join(map(str, path[-2:])), f"{each.score:z.2f}")
            for each, path in zip(beam, paths, strict=True)
        ]
        tables.append(kit.table(["The beam", "Log-probability"], lines, (0, 1), paths.index(winner[:step])))
    return tables


def _goal(kit: Kit, derivation: Derivation, wanted: bool = False) -> list[Figure]:
    """The sentence's own tree. It always shows if its arcs cross."""
    crossing = list(chain(*crossings(heads_of(derivation.sentence))))
    tree = kit.tree(derivation.sentence, dict.fromkeys(crossing, Emphasis("error", "×")))
    title = "The gold tree, which cannot be reached" if crossing else "The gold tree"
    return [column([kit.caption(title), tree])] if crossing or wanted else []
