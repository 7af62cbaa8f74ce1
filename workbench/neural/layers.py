"""Building blocks. In shapes, B is the batch, N the positions and D the width."""

import torch
from torch import Tensor, nn
from torch.nn import functional

# torch's fused attention saves memory on long inputs. On short ones, and in training, it is slower on a CPU.
_LONGEST_UNFUSED = 96


def mlp(inputs: int, outputs: int, dropout: float) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.GELU(), nn.Dropout(dropout))


def pick(vectors: Tensor, positions: Tensor) -> Tensor:
    """Vectors [B, N, D] at positions [B, M] -> [B, M, D]."""
    starts = vectors.size(1) * torch.arange(len(vectors), device=vectors.device).unsqueeze(1)
    return vectors.flatten(0, 1).index_select(0, (starts + positions).flatten()).unflatten(0, positions.shape)


class Packing:
    """Converts between a padded batch [B, N, D] and its real positions alone [T, D]."""

    def __init__(self, mask: Tensor) -> None:
        self.mask = mask
        self._real = mask.flatten().nonzero().squeeze(1)
        self._nearest_real = mask.flatten().cumsum(0) - 1

    def pack(self, padded: Tensor) -> Tensor:
        return padded.flatten(0, 1).index_select(0, self._real)

    def unpack(self, packed: Tensor) -> Tensor:
        """Padding gets a copy of its sentence's last vector."""
        return packed.index_select(0, self._nearest_real).unflatten(0, self.mask.shape)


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

    def train(self, mode: bool = True) -> "BiLstm":
        """cuDNN gives gradients, which pins need, only in training mode. It has no dropout to switch."""
        return super().train(True)

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        """[B, N, inputs] -> [B, N, outputs]."""
        positions = torch.arange(mask.size(1), device=mask.device)
        mirrored = torch.where(mask, mask.sum(1, keepdim=True) - 1 - positions, positions)
        leftward = pick(self.leftward(pick(vectors, mirrored))[0], mirrored)
        return torch.cat([self.rightward(vectors)[0], leftward], -1)


class StackedBiLstm(nn.Module):
    """Each layer above the first adds to its input, which makes a deep stack learn much sooner."""

    def __init__(self, inputs: int, outputs: int, layers: int, dropout: float) -> None:
        super().__init__()
        self.layers = nn.ModuleList(BiLstm(outputs if depth else inputs, outputs) for depth in range(layers))
        self.dropout = SharedDropout(dropout)

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        for depth, layer in enumerate(self.layers):
            read = layer(self.dropout(vectors), mask)
            vectors = vectors + read if depth else read
        return self.dropout(vectors)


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

    def forward(self, vectors: Tensor, packing: Packing) -> Tensor:
        """[T, D] -> [T, D]. Only the attention sees any padding."""
        attended = packing.pack(self._attend(packing.unpack(self.query_key_value(vectors)), packing.mask))
        vectors = self.attention_norm(vectors + self.dropout(self.merge(attended)))
        return self.output_norm(vectors + self.dropout(self.contract(functional.gelu(self.expand(vectors)))))

    def _attend(self, vectors: Tensor, mask: Tensor) -> Tensor:
        """Queries, keys and values [B, N, 3D] -> [B, N, D]."""
        parts = vectors.unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        visible = mask[:, None, None, :]
        if vectors.size(1) > _LONGEST_UNFUSED and not self.training:
            query, key, value = parts
            return (
                functional.scaled_dot_product_attention(query, key, value, visible).transpose(1, 2).flatten(2)
            )
        query, key, value = parts.flatten(1, 2)
        hidden = query.new_zeros(len(mask), self.heads, 1, mask.size(1)).masked_fill_(~visible, -torch.inf)
        scores = torch.baddbmm(hidden.flatten(0, 1), query, key.transpose(1, 2), alpha=query.size(-1) ** -0.5)
        weights = scores.float().softmax(-1)  # On short rows this is three times as fast as in bfloat16.
        return (weights @ value).unflatten(0, (-1, self.heads)).transpose(1, 2).flatten(2)
