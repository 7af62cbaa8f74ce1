"""Step-by-step figures of Chu-Liu-Edmonds and Eisner decoding, traced from the real decoders."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from workbench.algorithms.chu_liu_edmonds import Choice, best_tree, contract, is_tree, kept_choices
from workbench.algorithms.eisner import Chart, best_projective_tree
from workbench.algorithms.scores import ROOT, Scores
from workbench.drawing.figure import Figure, column, flow
from workbench.drawing.kit import Emphasis, Kit
from workbench.drawing.shapes import Font
from workbench.lessons.arc_scores import ArcScores, Cell

_NEW, _GROUPED = Emphasis("success"), Emphasis("changed")


class Stage(NamedTuple):
    title: str
    explanation: str
    heads: Sequence[int | None]
    arcs: Mapping[int, Emphasis] = {}
    words: Mapping[int, Emphasis] = {}
    chart: Chart | None = None
    width: int = 0
    """The widest spans that the chart holds so far."""


def chu_liu_edmonds_stages(scores: ArcScores) -> Iterator[Stage]:
    values, names = scores.values, scores.names
    greedy = values[1:].argmax(1).tolist()
    if is_tree(greedy):
        yield Stage(
            "Best heads", "Each word takes its best head. That makes a tree, so the work is done.", greedy
        )
        yield _result(scores, greedy)
        return
    cycles = dict.fromkeys(_in_cycles(greedy), Emphasis("error", "!"))
    fault = "The marked arcs form a cycle" if cycles else "Several words hang on ROOT"
    yield Stage("Best heads", f"Each word takes its best head. {fault}, so this is no tree.", greedy, cycles)

    steps = list(contract(values))
    heads: list[int | None] = [None] * len(greedy)
    members = {word: [word] for word in range(len(values))}
    chosen: dict[int, Choice] = {}

    def name(node: int) -> str:
        words = [names[word] for word in members[node]]
        return f"“{words[0]}”" if len(words) == 1 else f"[{' '.join(words)}]"

    def shown(choice: Choice | None = None) -> list[int | None]:
        if choice:
            heads[choice.dependent - 1] = choice.head
        return list(heads)

    for step in steps:
        if isinstance(step, Choice):
            chosen[step.node] = step
            head, word = name(step.head), name(step.dependent)
            if step.node == step.dependent:
                text = (
                    f"{word} takes its best head, {head}. So that there is one root, ROOT is a last resort."
                )
            elif step.head == ROOT:
                text = f"{name(step.node)} has no head left but ROOT. It gains most by entering at {word}."
            else:
                text = (
                    f"{name(step.node)} takes the arc from {head} to {word}, "
                    "which gains most over the arc it displaces."
                )
            group = dict.fromkeys(members[step.node], _GROUPED) if step.node != step.dependent else {}
            yield Stage("Best head", text, shown(step), {step.dependent: _NEW}, group)
        else:
            members[step.node] = sorted(word for node in step.cycle for word in members[node])
            cycle = {chosen[node].dependent: Emphasis("error", "!") for node in step.cycle}
            text = (
                f"{' and '.join(map(name, step.cycle[::-1]))} form a cycle. "
                "From now on they count as one node."
            )
            yield Stage(
                "Cycle and contraction", text, shown(), cycle, dict.fromkeys(members[step.node], _GROUPED)
            )
    heads = [None] * len(greedy)
    for choice in kept_choices(steps):
        arc = f"the arc from {name(choice.head)} to {name(choice.dependent)}"
        is_group = choice.node != choice.dependent
        text = (
            f"{name(choice.node)} opens up, and {arc} breaks its cycle."
            if is_group
            else f"Nothing displaced {arc}, so it stays."
        )
        group = dict.fromkeys(members[choice.node], _GROUPED) if is_group else {}
        yield Stage("Expansion", text, shown(choice), {choice.dependent: _NEW}, group)
    yield _result(scores, best_tree(values))


def eisner_stages(scores: ArcScores) -> Iterator[Stage]:
    words = len(scores.values) - 1
    chart, nothing = Chart.of_single_words(words), [None] * words
    for width in range(1, words):
        chart.fill(scores.values, width)
    yield Stage(
        "Single words", "Each word is a complete span by itself, with the score 0.", nothing, chart=chart
    )
    for width in range(1, words):
        text = (
            "An arc over two facing complete spans makes an incomplete span. "
            "That and a complete span of its dependent make a complete one."
        )
        yield Stage(f"Spans of {width + 1} words", text, nothing, chart=chart, width=width)
    yield _result(scores, chart.best_heads(scores.values))._replace(chart=chart, width=words)


def stage_figure(kit: Kit, scores: ArcScores, stage: Stage, chosen: Cell | None) -> Figure:
    arcs, words = dict(stage.arcs), dict(stage.words)
    in_tree = {(word, head) for word, head in enumerate(stage.heads, 1) if head is not None}
    if chosen:
        words |= {chosen[0]: Emphasis("accent"), chosen[1]: Emphasis("accent", "head")}
        arcs |= {chosen[0]: Emphasis("accent")} if chosen in in_tree else {}
    pictures = [
        scores.heat_map(kit, in_tree, chosen),
        kit.tree(scores.study.labelled(stage.heads), arcs, words),
    ]
    if stage.chart:
        for title, values in (("Incomplete", stage.chart.incomplete), ("Complete", stage.chart.complete)):
            pictures.append(_chart(kit, title, scores.names[1:], values, stage.width))
    explanation = kit.paragraph(stage.explanation).within(0, 2 * Font.PROSE.line_height, 0, 0)
    return column([kit.text(stage.title, Font.HEADING), explanation, flow(pictures, kit.width, 24)], 8)


def _result(scores: ArcScores, heads: Sequence[int]) -> Stage:
    free, projective = best_tree(scores.values), best_projective_tree(scores.values)
    if scores.total(free) == scores.total(projective):
        return Stage(
            "The best tree", f"Its arcs add up to {scores.total(heads)}. Both decoders reach that.", heads
        )
    text = (
        "The decoders disagree on the marked arcs. "
        f"Chu-Liu-Edmonds reaches {scores.total(free)} by letting arcs "
        f"cross. Eisner's algorithm allows no crossing, and reaches {scores.total(projective)}."
    )
    differing = (
        word for word, pair in enumerate(zip(free, projective, strict=True), 1) if pair[0] != pair[1]
    )
    return Stage("The best tree", text, heads, dict.fromkeys(differing, Emphasis("changed", "≠")))


def _in_cycles(heads: Sequence[int]) -> set[int]:
    """After as many steps up as there are words, every climb has reached ROOT or a cycle."""
    reached = set(range(1, len(heads) + 1))
    for _ in heads:
        reached = {heads[word - 1] for word in reached} - {ROOT}
    return reached


def _chart(kit: Kit, kind: str, names: Sequence[str], values: Scores, width: int) -> Figure:
    def cell(head: int, end: int) -> Figure:
        is_known = abs(head - end) <= width and np.isfinite(values[head, end])
        label = kit.text(f"{values[head, end]:z.1f}" if is_known else "", Font.DETAIL, flush=False).within(
            38, 21
        )
        return label.framed("success_soft", "success", 4) if is_known and abs(head - end) == width else label

    places = range(len(names))
    rows = [
        [kit.text(names[head][:12], Font.DETAIL), *(cell(head, end) for end in places)] for head in places
    ]
    grid = kit.table(["", *(name[:8] for name in names)], rows, (0, *[0.5] * len(names)), gap=2)
    return column([kit.caption(f"{kind} spans: a row for the head, a column for the other end"), grid], 4)
