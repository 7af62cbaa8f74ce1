"""One gradient step that makes a sentence's word vectors agree with its pins. No weight changes.

A pin that surprises the network shows that it misread some words, and other arcs rest on the same misreading.
Moving those words' vectors toward a reading that gives the pinned arc or tag mends the others too.
"""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from workbench.neural.batches import UNKNOWN
from workbench.neural.network import Analyser
from workbench.neural.pins import Pins

# A step of 1 would just cancel the surprise if the network were linear.
STEP = 1.5
# In nats. A pin that the network finds absurd, as in another annotation scheme, says little about other arcs.
GREATEST_SURPRISE = 12.0
_CANDIDATE_HEADS = 6


class Nudged(NamedTuple):
    words: Tensor  # [B, N, D]
    first_heads: Tensor  # [B, N], what the network preferred before it saw any pin
    first_relations: Tensor


@torch.enable_grad()
def nudge(analyser: Analyser, words: Tensor, mask: Tensor, pins: Pins) -> Nudged:
    words = words.detach().float().clone().requires_grad_()
    none = Pins.none(mask)
    read, tags = analyser.read(words, mask, none)
    arcs = analyser.arcs(read, mask, none).log_softmax(-1)
    # The pinned head comes first. Where only the relation is pinned, any of the likeliest heads may bear it.
    likeliest = arcs.topk(min(_CANDIDATE_HEADS, arcs.size(-1))).indices
    heads = torch.cat([pins.heads.clamp(min=0).unsqueeze(-1), likeliest], -1)
    relations = analyser.relations(read, heads).log_softmax(-1)

    has_head, has_relation = pins.heads != UNKNOWN, pins.relations != UNKNOWN
    wanted = pins.relations.clamp(min=0)[..., None, None].expand(*heads.shape, 1)
    joint = arcs.gather(-1, heads) + relations.gather(-1, wanted).squeeze(-1) * has_relation.unsqueeze(-1)
    is_first = torch.arange(heads.size(-1), device=heads.device) == 0
    allowed = joint.masked_fill(is_first != has_head.unsqueeze(-1), -torch.inf)
    pinned = has_head | has_relation
    surprise = joint.new_zeros(mask.shape).masked_scatter(pinned, -allowed[pinned].logsumexp(-1))
    if tags["upos"].requires_grad:  # A tagger of its own tells the parser by the tag's embedding instead.
        surprise += functional.cross_entropy(
            tags["upos"].mT, pins.upos, ignore_index=UNKNOWN, reduction="none"
        )

    (gradient,) = torch.autograd.grad(surprise.sum(), words)
    to_cancel = surprise.detach().clamp(max=GREATEST_SURPRISE).sum(1)
    step = STEP * to_cancel / (gradient.square().sum((1, 2)) + 1e-3)
    return Nudged(
        words.detach() - step[:, None, None] * gradient, likeliest[..., 0], relations[:, :, 1].argmax(-1)
    )
