"""A first-order conditional random field: equations 3.5 to 3.7 of the thesis."""

import torch
from torch import Tensor, nn

from workbench.neural.batches import UNKNOWN

# Not -inf, whose gradient in a log-sum of nothing else is undefined.
_FORBIDDEN = -1e4


def only(scores: Tensor, tags: Tensor) -> Tensor:
    """Scores [B, N, T] that rule out all but the given tag [B, N], wherever one is known."""
    others = (tags != UNKNOWN).unsqueeze(2) & (
        tags.unsqueeze(2) != torch.arange(scores.size(2), device=tags.device)
    )
    return scores.masked_fill(others, _FORBIDDEN)


class Crf(nn.Module):
    """Takes tag scores [B, N, T] and a mask [B, N] whose rows have at least one position."""

    def __init__(self, allowed: Tensor) -> None:
        """`allowed` [T + 1, T + 1] says which tag may follow which. Index T is the start, and the end."""
        super().__init__()
        self.transitions = nn.Parameter(torch.zeros(allowed.shape))
        self.allowed: Tensor
        self.register_buffer("allowed", allowed)

    def loss(self, scores: Tensor, mask: Tensor, tags: Tensor) -> Tensor:
        """The negative log-probability of each row of tags [B, N]."""
        return self.log_partition(scores, mask) - self.path_score(scores, mask, tags)

    def partial_loss(self, scores: Tensor, mask: Tensor, tags: Tensor) -> Tensor:
        """The same, where some tags may be UNKNOWN: every path through the known ones is right."""
        if ((tags == UNKNOWN) & mask).any():
            return self.log_partition(scores, mask) - self.log_partition(only(scores, tags), mask)
        return self.loss(scores, mask, tags.clamp(min=0))

    def path_score(self, scores: Tensor, mask: Tensor, tags: Tensor) -> Tensor:
        start, between, end = self._steps()
        last = tags.gather(1, mask.sum(1, keepdim=True) - 1).squeeze(1)
        emitted = scores.gather(2, tags.unsqueeze(2)).squeeze(2) * mask
        stepped = between[tags[:, :-1], tags[:, 1:]] * mask[:, 1:]
        return start[tags[:, 0]] + emitted.sum(1) + stepped.sum(1) + end[last]

    def log_partition(self, scores: Tensor, mask: Tensor) -> Tensor:
        start, between, end = self._steps()
        first, *rest = scores.unbind(1)
        totals = [start + first]
        for emitted in rest:
            totals.append((totals[-1].unsqueeze(2) + between).logsumexp(1) + emitted)
        return (_at_last(torch.stack(totals, 1), mask) + end).logsumexp(1)

    def viterbi(self, scores: Tensor) -> tuple[Tensor, Tensor]:
        """For each position and tag [B, N, T]: the best path's score, and its tag before."""
        start, between, _ = self._steps()
        first, *rest = scores.unbind(1)
        bests, pointers = [start + first], [torch.zeros_like(first, dtype=torch.long)]
        for emitted in rest:
            best, previous = (bests[-1].unsqueeze(2) + between).max(1)
            bests.append(best + emitted)
            pointers.append(previous)
        return torch.stack(bests, 1), torch.stack(pointers, 1)

    def max_marginals(self, scores: Tensor, mask: Tensor) -> Tensor:
        """[B, N, T]: how far the best path through each tag falls behind the best path of all."""
        _, between, end = self._steps()
        onward = [end.expand_as(scores[:, 0])]
        for position in range(scores.size(1) - 1, 0, -1):
            best = (between + (scores[:, position] + onward[-1]).unsqueeze(1)).amax(2)
            onward.append(torch.where(mask[:, position, None], best, end))
        through = self.viterbi(scores)[0] + torch.stack(onward[::-1], 1)
        return through - through.amax(2, keepdim=True)

    def best_paths(self, scores: Tensor, mask: Tensor) -> list[list[int]]:
        bests, pointers = self.viterbi(scores)
        last_tags = (_at_last(bests, mask) + self._steps()[2]).argmax(1).tolist()
        paths = []
        for tag, row, length in zip(last_tags, pointers.tolist(), mask.sum(1), strict=True):
            path = [tag]
            for previous in reversed(row[1:length]):
                path.append(previous[path[-1]])
            paths.append(path[::-1])
        return paths

    def _steps(self) -> tuple[Tensor, Tensor, Tensor]:
        transitions = self.transitions.masked_fill(~self.allowed, _FORBIDDEN)
        return transitions[-1, :-1], transitions[:-1, :-1], transitions[:-1, -1]


def _at_last(values: Tensor, mask: Tensor) -> Tensor:
    return values[torch.arange(len(values), device=values.device), mask.sum(1) - 1]
