"""Building blocks. In shapes, B is the batch, N the positions and D the width."""

import torch
from torch import Tensor, nn
from torch.nn import functional


def mlp(inputs: int, outputs: int, dropout: float) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.GELU(), nn.Dropout(dropout))


def pick(vectors: Tensor, positions: Tensor) -> Tensor:
    """Vectors [B, N, D] at positions [B, M] -> [B, M, D]."""
    return vectors.gather(1, positions.unsqueeze(-1).expand(-1, -1, vectors.size(-1)))


class SharedDropout(nn.Dropout):
    """Drops the same features at every position of [B, N, D], which suits an LSTM and is far cheaper."""

    def forward(self, input: Tensor) -> Tensor:
        return input * super().forward(torch.ones_like(input[:, :1])) if self.training else input


class BiLstm(nn.Module):
    """One bidirectional layer that ignores padding. Packed sequences would miss torch's fast CPU kernel."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.rightward = nn.LSTM(inputs, outputs // 2, batch_first=True)
        self.leftward = nn.LSTM(inputs, outputs // 2, batch_first=True)

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        """[B, N, inputs] -> [B, N, outputs]."""
        positions = torch.arange(mask.size(1), device=mask.device)
        mirrored = torch.where(mask, mask.sum(1, keepdim=True) - 1 - positions, positions)
        leftward = pick(self.leftward(pick(vectors, mirrored))[0], mirrored)
        return torch.cat([self.rightward(vectors)[0], leftward], -1)


class TransformerLayer(nn.Module):
    """Self-attention and a feed-forward block, arranged as in BERT."""

    def __init__(self, width: int, heads: int, inner: int, dropout: float) -> None:
        super().__init__()
        self.heads = heads
        self.query_key_value = nn.Linear(width, 3 * width)
        self.merge = nn.Linear(width, width)
        self.attention_norm = nn.LayerNorm(width, eps=1e-12)
        self.expand = nn.Linear(width, inner)
        self.contract = nn.Linear(inner, width)
        self.output_norm = nn.LayerNorm(width, eps=1e-12)
        self.dropout = nn.Dropout(dropout)

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        """[B, N, D] -> [B, N, D]."""
        vectors = self.attention_norm(vectors + self.dropout(self.merge(self._attend(vectors, mask))))
        return self.output_norm(vectors + self.dropout(self.contract(functional.gelu(self.expand(vectors)))))

    def _attend(self, vectors: Tensor, mask: Tensor) -> Tensor:
        query, key, value = (
            self.query_key_value(vectors).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        )
        visible = mask[:, None, None, :]
        if self.training:
            # The fused kernel's backward pass is five times slower than this in bfloat16 on a CPU.
            scores = query @ key.transpose(-1, -2) * query.size(-1) ** -0.5
            attended = scores.masked_fill(~visible, -torch.inf).softmax(-1) @ value
        else:
            attended = functional.scaled_dot_product_attention(query, key, value, visible)
        return attended.transpose(1, 2).flatten(2)
