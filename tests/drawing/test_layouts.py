import math
import random
from dataclasses import replace
from itertools import accumulate, combinations, pairwise

import pytest

from workbench.algorithms.projectivity import crossing
from workbench.drawing.arcs import LABEL_REACH, arc_layout
from workbench.drawing.folding import can_fold, fold, folds_around
from workbench.drawing.graph import Detail, Enhanced, graph_of
from workbench.drawing.levels import stack
from workbench.drawing.line_breaking import ROW_COST, SLACK_COST, Breakpoints, cheapest_breaks
from workbench.drawing.metrics import estimated_width
from workbench.drawing.shapes import Box
from workbench.drawing.spacing import COMPACT, NORMAL
from workbench.drawing.tree import tree_layout
from workbench.treebank.conllu import read_treebank
from workbench.treebank.sentence import MultiwordToken, NodeId, Sentence, Word

EVERYTHING = Detail(("upos", "xpos", "lemma", "translit", "gloss", "feats", "id"), Enhanced.ALL)
LABELS = ["_", "cc", "nsubj", "acl:relcl", "obl:in_front_of:" + "long" * 20]


def random_sentence(seed):
    """Any shape that a file can hold: cycles, loops, several roots, loose words, empty nodes, tokens."""
    rng = random.Random(seed)
    size = rng.randint(1, 18)
    forms = rng.choice([["a", ".", "cat", "unquestionably"], ["猫", "喜欢"], ["كتاب", "في"]])
    empty = [NodeId(word, 1) for word in range(size + 1) if rng.random() < 0.08]

    def node(node_id, head):
        heads = rng.choices([*range(size + 2), *empty], k=rng.choice([0, 0, 1, 3]))
        deps = "|".join(f"{head}:{rng.choice(LABELS)}" for head in heads) or "_"
        feats = rng.choice(["_", "Case=Nom|Number=Sing"])
        return Word(node_id, rng.choice(forms), feats=feats, head=head, deprel=rng.choice(LABELS), deps=deps)

    words = [node(NodeId(n), rng.choice([None, *range(size + 1)])) for n in range(1, size + 1)]
    tokens = [
        MultiwordToken(n, n + 1, "x" * rng.randint(1, 30)) for n in range(1, size, 2) if rng.random() < 0.2
    ]
    return Sentence(words, tokens, [node(node_id, None) for node_id in empty])


def overlapping(layout):
    boxes = [shape.box for shape in layout.nodes.values()]
    boxes += [shape.label.box for shape in (*layout.arcs, *layout.tokens)]
    boxes += [stub.name.box for shape in layout.arcs for stub in shape.stubs]
    assert all(layout.bounds.encloses(box) for box in boxes)
    return [pair for pair in combinations(boxes, 2) if pair[0].grown(-0.01).overlaps(pair[1])]


@pytest.mark.parametrize("lay_out", [arc_layout, tree_layout])
def test_nothing_overlaps_in_any_sentence(lay_out):
    for seed in range(250):
        graph = graph_of(random_sentence(seed), EVERYTHING if seed % 2 else Detail())
        layout = lay_out(graph, estimated_width)
        assert not overlapping(layout), seed
        places = [shape.box.centre.x for shape in layout.nodes.values()]
        assert places == sorted(places, reverse=graph.right_to_left), seed


@pytest.mark.parametrize("name", ["en_ewt", "zh_gsd", "ar_pud", "cs_pud"])
def test_nothing_overlaps_in_real_treebanks(shared, name):
    for sentence in read_treebank(shared / "treebanks" / name / "test.conllu").sentences[::25]:
        assert not overlapping(arc_layout(graph_of(sentence, EVERYTHING), estimated_width)), sentence.sent_id
        wrapped = arc_layout(graph_of(sentence), estimated_width, 600, COMPACT)
        assert not overlapping(wrapped), sentence.sent_id
        assert wrapped.rows[0].box.width <= 600, sentence.sent_id


def test_wrapped_rows_keep_the_order_fit_the_width_and_overlap_nothing():
    for seed in range(250):
        sentence, rng = random_sentence(seed), random.Random(seed)
        graph = graph_of(sentence, EVERYTHING if seed % 2 else Detail(punctuation_arcs=False))
        graph = fold(graph, sentence, [word.id for word in sentence.words if rng.random() < 0.1])
        width = rng.randint(150, 2000)
        layout = arc_layout(graph, estimated_width, width, rng.choice([NORMAL, COMPACT]))
        assert not overlapping(layout), seed
        assert [node for row in layout.rows for node in row.nodes] == [node.id for node in graph.nodes]
        assert all(upper.box.bottom < lower.box.top for upper, lower in pairwise(layout.rows))
        for row in layout.rows:
            places = [layout.nodes[node].box.centre.x for node in row.nodes]
            assert places == sorted(places, reverse=graph.right_to_left), seed
            assert len(places) == 1 or Box.around(layout.nodes[n].box for n in row.nodes).width <= width
        assert layout.rows[0].box.width <= width or any(len(row.nodes) == 1 for row in layout.rows), seed


def test_an_arc_between_rows_has_a_stub_in_each_that_names_the_other_end():
    cut = 0
    for seed in range(100):
        layout = arc_layout(graph_of(random_sentence(seed), EVERYTHING), estimated_width, 700)
        for shape in layout.arcs:
            head, dependent = shape.arc.head, shape.arc.dependent
            assert layout.row_of(dependent).box.grown(0.01).encloses(shape.label.box)
            assert bool(shape.stubs) == (layout.row_of(head) not in (None, layout.row_of(dependent)))
            for stub, named, here in zip(shape.stubs, (head, dependent), (dependent, head), strict=False):
                cut += 1
                assert stub.name.text in (str(named), f"{named} {layout.nodes[named].node.form}")
                assert layout.row_of(here).box.grown(0.01).encloses(stub.name.box)
            if shape.stubs:
                assert (shape.paths[0][-1].end, shape.paths[1][0].start) == tuple(
                    s.joint for s in shape.stubs[::-1]
                )
                assert (shape.link[0].start, shape.link[-1].end) == tuple(s.point for s in shape.stubs)
    assert cut > 500


def test_line_breaking_agrees_with_brute_force():
    rng = random.Random(2)
    for _ in range(200):
        size = rng.randint(1, 9)
        edges = list(accumulate((rng.randint(20, 60) for _ in range(size)), initial=0))
        starts, ends = (
            [x - rng.randint(0, 20) for x in edges[:-1]],
            [x + rng.randint(0, 20) for x in edges[1:]],
        )
        costs, width = [0, *(rng.randint(1, 6) for _ in range(size - 1))], rng.randint(100, 300)

        def cost(firsts, starts=starts, ends=ends, costs=costs, width=width):
            slacks = [
                1 - (ends[stop - 1] - starts[first]) / width for first, stop in pairwise([*firsts, len(ends)])
            ]
            if min(slacks) < 0:
                return math.inf
            return sum(costs[first] for first in firsts) + sum(ROW_COST + SLACK_COST * s * s for s in slacks)

        every = [(0, *rest) for count in range(size) for rest in combinations(range(1, size), count)]
        found = cheapest_breaks(Breakpoints(starts, ends, costs), width)
        assert cost(found) == pytest.approx(min(map(cost, every)))


@pytest.mark.parametrize("size", [4, 5, 6, 7])
def test_a_row_ends_between_two_clauses_and_not_at_the_middle(tree, size):
    heads = [0] + [1] * (size - 1) + [11] * (10 - size) + [1]
    graph = graph_of(tree(heads))
    layout = arc_layout(graph, estimated_width, 0.9 * arc_layout(graph, estimated_width).bounds.width)
    assert (layout.breaks, layout.cut_count) == ({NodeId(1), NodeId(size + 1)}, 1)


def test_earlier_breaks_are_kept_while_they_fit(tree):
    graph, breaks = graph_of(tree(list(range(12)))), {NodeId(1), NodeId(3)}
    assert arc_layout(graph, estimated_width, 700, breaks=breaks).breaks == breaks
    assert arc_layout(graph, estimated_width, 400, breaks=breaks).rows[0].box.width <= 400


def test_a_fold_shows_its_words_with_any_gap_and_keeps_its_heads_arc(tree):
    sentence = tree([2, 4, 4, 0, 6, 2], form=["A", "hearing", "is", "set", "on", "it"])
    graph = fold(graph_of(sentence), sentence, [NodeId(2), NodeId(6), NodeId(3)])
    assert [node.phrase or node.form for node in graph.nodes] == ["A hearing … on it", "is", "set"]
    assert [(arc.head.word, arc.dependent.word) for arc in graph.arcs] == [(4, 2), (4, 3), (0, 4)]
    assert folds_around(sentence, [NodeId(1)]) == {NodeId(6)}
    assert not can_fold(tree([2, 1, 1]), NodeId(1))


def test_every_arc_runs_from_its_head_to_its_dependent_on_its_own_side():
    for seed in range(100):
        graph = graph_of(random_sentence(seed), EVERYTHING)
        layout = arc_layout(graph, estimated_width)
        assert [shape.arc for shape in layout.arcs] == list(graph.arcs)
        for shape in layout.arcs:
            centres = {node: word.box.centre.x for node, word in layout.nodes.items()}
            assert all(first.end == second.start for first, second in pairwise(shape.paths[0]))
            assert (shape.label.box.top > 0) == shape.arc.below
            assert abs(shape.tip.x - centres[shape.arc.dependent]) <= 70
            assert abs(shape.paths[0][0].start.x - centres.get(shape.arc.head, shape.tip.x)) <= 70


def test_levels_and_crossings_agree_with_brute_force():
    rng = random.Random(1)
    for _ in range(300):
        spans = [tuple(sorted(rng.sample(range(10), 2))) for _ in range(rng.randint(0, 9))]
        levels = []
        for left, right in spans:
            under = [level for (a, b), level in zip(spans, levels, strict=False) if a < right and left < b]
            levels.append(max(under, default=0) + 1)
        assert stack(spans) == levels
        crossed = {i for i, (a, b) in enumerate(spans) for c, d in spans if a < c < b < d or c < a < d < b}
        assert crossing(spans) == crossed


@pytest.mark.parametrize("lay_out", [arc_layout, tree_layout])
@pytest.mark.parametrize(
    ("heads", "marked"),
    [([2, 0, 2], []), ([0, 4, 1, 1], [2, 3]), ([3, 0, 2], [1])],
    ids=["no", "two", "root"],
)
def test_crossing_arcs_are_marked(tree, lay_out, heads, marked):
    layout = lay_out(graph_of(tree(heads)), estimated_width)
    assert sorted(s.arc.dependent.word for s in layout.arcs if s.crossing and s.arc.head.word) == marked


def test_a_cycle_is_singled_out_from_what_hangs_on_it(tree):
    graph = graph_of(tree([2, 3, 2, 0, 5, None]))
    assert sorted(arc.dependent.word for arc in graph.faulty) == [2, 3, 5]
    assert [node.id.word for node in graph.nodes if node.loose] == [6]


def test_the_tree_view_puts_each_word_below_its_head(tree):
    heads = [2, 3, 0, 5, 3]
    nodes = tree_layout(graph_of(tree(heads)), estimated_width).nodes
    for word, head in enumerate(heads, start=1):
        assert not head or nodes[NodeId(word)].box.top > nodes[NodeId(head)].box.bottom


def test_the_label_of_a_long_arc_stays_near_its_dependent(tree):
    layout = arc_layout(graph_of(tree([0] + [1] * 149)), estimated_width)
    assert all(abs(shape.label.box.centre.x - shape.tip.x) <= LABEL_REACH + 0.01 for shape in layout.arcs)


@pytest.mark.parametrize("lay_out", [arc_layout, tree_layout])
def test_a_chain_of_5000_words_is_laid_out_whole(tree, lay_out):
    layout = lay_out(graph_of(tree(list(range(5000)))), estimated_width)
    assert len(layout.nodes) == len(layout.arcs) == 5000


@pytest.mark.parametrize(
    ("enhanced", "labels"),
    [(Enhanced.NONE, []), (Enhanced.DIFFERENT, ["obl:on"]), (Enhanced.ALL, ["root", "obl:on"])],
)
def test_enhanced_arcs_that_repeat_the_tree_can_be_left_out(tree, enhanced, labels):
    sentence = tree([0, 1], deprel=["root", "obl"], deps=["0:root", "1:obl:on"])
    assert [arc.label for arc in graph_of(sentence, Detail(enhanced=enhanced)).arcs if arc.below] == labels


@pytest.mark.parametrize(
    ("text", "right_to_left"),
    [("قال Microsoft ذلك .", True), ("שלום עולם", True), ("It reads שלום here", False), ("1 + 2", False)],
)
def test_direction_follows_most_of_the_words(tree, text, right_to_left):
    forms = text.split()
    assert graph_of(tree([0] * len(forms), form=forms)).right_to_left == right_to_left


def test_a_second_annotation_can_share_the_diagram(tree):
    ours, theirs = graph_of(tree([2, 0, 2])), graph_of(tree([3, 0, 2], deprel=["nsubj", "root", "obj"]))
    layout = arc_layout(replace(ours, arcs=ours.arcs + theirs.arcs), estimated_width)
    assert len(layout.arcs) == 6
    assert not overlapping(layout)
