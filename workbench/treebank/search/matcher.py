"""Matching a pattern by backtracking.

Each item becomes a chain of steps. A step binds a name in every way that it can, and calls the next step
for each. Edges and neighbours are followed from what is bound already, so only the first node of a
connected pattern is tried on every word.
"""

from collections.abc import Callable, Iterable
from functools import partial

from workbench.treebank.search.errors import SearchError
from workbench.treebank.search.graph import ENHANCED_PREFIX, Edge, Graph
from workbench.treebank.search.matches import Match, MatchedArc
from workbench.treebank.search.request import Binding, Constraint, EdgeClause, Item, Request
from workbench.treebank.search.values import all_of
from workbench.treebank.sentence import Sentence

MAX_TRIES = 1_000_000
"""For one sentence."""


class _Search:
    """The state of the search in one sentence."""

    __slots__ = ("bound", "found", "graph", "tries")

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.bound: Binding = {}
        self.found: list[Match] = []
        self.tries = 0

    def spend(self, tries: int) -> None:
        self.tries += tries
        if self.tries > MAX_TRIES:
            name = self.graph.sentence.sent_id
            raise SearchError(
                f"The pattern fits {f'sentence {name}' if name else 'a sentence'} in too many ways. "
                "Connect its nodes with edges, or give them features."
            )


Step = Callable[[_Search], bool]
"""True ends the search: a `with` or `without` needs only one match."""
Binder = Callable[[_Search, int], bool]
"""Tries one row for one node, and goes on from there."""


class PatternQuery:
    def __init__(self, request: Request) -> None:
        pattern = request.pattern
        self.node_names = tuple(pattern.nodes)
        self.arc_names = tuple(edge.name for edge in pattern.edges)
        self._request = request
        self._prefilters = [texts for item in (pattern, *request.required) for texts in item.prefilters]
        known = [*self.node_names, *self.arc_names]
        self._filters = [
            (_Planner(item, self.node_names, known).chain(lambda _: True), wanted)
            for items, wanted in ((request.required, True), (request.forbidden, False))
            for item in items
        ]
        self._start = _Planner(pattern, (), ()).chain(self._record)

    def matches(self, sentence: Sentence) -> list[Match]:
        source = sentence.source
        for texts in self._prefilters:
            if not any(map(source.__contains__, texts)):
                return []
        graph = Graph(sentence, self._request.enhanced)
        if not graph.readable or not all(test(graph) for test in self._request.globals):
            return []
        search = _Search(graph)
        self._start(search)
        return sorted(search.found)

    def _record(self, search: _Search) -> bool:
        for matches, wanted in self._filters:
            if matches(search) != wanted:
                return False
        ids, bound = search.graph.ids, search.bound
        arcs = [
            MatchedArc(
                ids[head],
                ids[dependent],
                label.removeprefix(ENHANCED_PREFIX),
                label.startswith(ENHANCED_PREFIX),
            )
            for head, dependent, label in map(bound.__getitem__, self.arc_names)
        ]
        search.found.append(Match(tuple([ids[bound[name]] for name in self.node_names]), tuple(arcs)))
        return False


class _Planner:
    """Orders an item's clauses, and links them into steps."""

    def __init__(self, item: Item, nodes: Iterable[str], known: Iterable[str]) -> None:
        self.item = item
        self.nodes = list(nodes)
        self.known = set(known)
        self.edges = list(item.edges)
        self.constraints = list(item.constraints)
        for name in self.nodes:
            if item.nodes.get(name):
                self.constraints.append(_as_constraint(name, all_of(item.nodes[name]).passes))

    def chain(self, last: Step) -> Step:
        """The steps for all that is not bound yet, followed by `last`."""
        if ready := next((c for c in self.constraints if self.known.issuperset(c.names)), None):
            self.constraints.remove(ready)
            holds, following = ready.holds, self.chain(last)
            return lambda search: holds(search.graph, search.bound) and following(search)
        if touching := [edge for edge in self.edges if self.known & {edge.head, edge.dependent}]:
            # A word has one head and many dependents, so climbing is the narrower way.
            return self._follow(max(touching, key=lambda edge: edge.dependent in self.known), last)
        for left, right in self.item.neighbours:
            if (left in self.known) != (right in self.known):
                name, beside, offset = (right, left, 1) if left in self.known else (left, right, -1)
                return partial(_try_neighbour, beside, offset, self._binder(name, last))
        if free := [name for name in self.item.nodes if name not in self.known]:
            name = max(free, key=self._selectivity)
            if not self.item.nodes[name] and (
                edge := next((e for e in self.edges if e.dependent == name), None)
            ):
                return self._scan_edges(edge, last)
            return self._scan_nodes(name, last)
        return last

    def _selectivity(self, name: str) -> tuple[int, bool]:
        tests = self.item.nodes[name]
        return len(tests) + len(all_of(tests).prefilters), any(edge.dependent == name for edge in self.edges)

    def _binder(self, name: str, last: Step, *, tested: bool = False) -> Binder:
        """Distinct names take distinct nodes, unless a name ends in `$`. Only a head can be ROOT."""
        rivals = [other for other in self.nodes if "$" not in other + name]
        lowest = 0 if name in self.item.heads else 1
        passes = all_of(self.item.nodes[name]).passes if self.item.nodes[name] and not tested else None
        self.nodes.append(name)
        self.known.add(name)
        following = self.chain(last)

        def bind(search: _Search, node: int) -> bool:
            if node < lowest or (passes and not passes(search.graph, node)):
                return False
            bound = search.bound
            for rival in rivals:
                if bound[rival] == node:
                    return False
            bound[name] = node
            return following(search)

        return bind

    def _scan_nodes(self, name: str, last: Step) -> Step:
        passes, bind = all_of(self.item.nodes[name]).passes, self._binder(name, last, tested=True)

        def step(search: _Search) -> bool:
            graph = search.graph
            search.spend(len(graph.rows))
            return any(bind(search, node) for node in range(len(graph.rows)) if passes(graph, node))

        return step

    def _scan_edges(self, clause: EdgeClause, last: Step) -> Step:
        """Starts from the words whose incoming label fits, when nothing else is known about them."""
        passes, bind = clause.label.passes, self._binder(clause.dependent, last)

        def step(search: _Search) -> bool:
            edges = search.graph.edges
            search.spend(len(edges))
            return any(bind(search, node) for node in {edge[1] for edge in edges if passes(edge[2])})

        return step

    def _follow(self, clause: EdgeClause, last: Step) -> Step:
        self.edges.remove(clause)
        name, passes, upward = clause.name, clause.label.passes, clause.dependent in self.known
        near, far = (clause.dependent, clause.head) if upward else (clause.head, clause.dependent)
        self.known.add(name)
        bind = partial(_try_bound, far, self.chain(last)) if far in self.known else self._binder(far, last)

        def step(search: _Search) -> bool:
            edges: list[Edge] = (search.graph.incoming if upward else search.graph.outgoing)[
                search.bound[near]
            ]
            search.spend(len(edges))
            for edge in edges:
                if passes(edge[2]):
                    search.bound[name] = edge
                    if bind(search, edge[0] if upward else edge[1]):
                        return True
            return False

        return step


def _try_neighbour(beside: str, offset: int, bind: Binder, search: _Search) -> bool:
    node = search.bound[beside] + offset
    return node < len(search.graph.rows) and bind(search, node)


def _try_bound(name: str, following: Step, search: _Search, node: int) -> bool:
    return search.bound[name] == node and following(search)


def _as_constraint(name: str, passes: Callable[[Graph, int], bool]) -> Constraint:
    return Constraint((name,), lambda graph, bound: passes(graph, bound[name]))
