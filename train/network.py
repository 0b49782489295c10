"""The analyser's network. models/analyser/graph.go is the same forward pass, and a golden test holds it to this one."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from transformers import AutoModel

BASE, REVISION = "google-bert/bert-base-uncased", "86b5e0934494bd15c9632b12f734a8a67f723594"
LAYERS, RANK, WIDTH, ATTENTION_HEADS = 8, 32, 768, 12
HEAD_WIDTH = 256
SENSES = ["CAUSE", "COND", "CONC", "TIME", "OTHER"]

# A candidate head is told apart by its distance up to REACH; then come the root, and padding.
REACH = 16
ROOT, PADDING = 2 * REACH + 1, 2 * REACH + 2
NEVER = -1e4
SHARPNESS = 8  # in use, a softmax this sharp picks the head for which a label is chosen


@dataclass
class Tokens:
    """A padded batch. Token 0 is padding. first and last index each word's tokens; word 0 is the root."""

    ids: Tensor  # [B,S]
    types: Tensor  # [B,S]
    first: Tensor  # [B,W]
    last: Tensor  # [B,W]


class Adapted(nn.Module):
    """Frozen linear layers that share an input, side by side, plus a low-rank update."""

    def __init__(self, dtype: torch.dtype, *layers: nn.Linear) -> None:
        super().__init__()
        self.weight = nn.Buffer(torch.cat([layer.weight.detach() for layer in layers]).to(dtype), persistent=False)
        self.bias = nn.Buffer(torch.cat([layer.bias.detach() for layer in layers]).to(dtype), persistent=False)
        outputs, inputs = self.weight.shape
        rank = RANK * min(len(layers), 2)
        self.down = nn.Parameter(nn.Linear(inputs, rank).weight.detach())
        self.up = nn.Parameter(torch.zeros(outputs, rank))

    def forward(self, x: Tensor) -> Tensor:
        return F.linear(x, self.weight, self.bias).addmm_(F.linear(x, self.down.to(x.dtype)), self.up.to(x.dtype).T)


class Norm(nn.Module):
    def __init__(self, dtype: torch.dtype, norm: nn.LayerNorm) -> None:
        super().__init__()
        self.scale = nn.Buffer(norm.weight.detach().to(dtype), persistent=False)
        self.shift = nn.Buffer(norm.bias.detach().to(dtype), persistent=False)

    def forward(self, x: Tensor) -> Tensor:
        return F.layer_norm(x, [WIDTH], self.scale, self.shift, 1e-12)


class Layer(nn.Module):
    def __init__(self, dtype: torch.dtype, base: nn.Module) -> None:
        super().__init__()
        attention = base.attention.self
        self.attention = Adapted(dtype, attention.query, attention.key, attention.value)
        self.project = Adapted(dtype, base.attention.output.dense)
        self.up, self.down = Adapted(dtype, base.intermediate.dense), Adapted(dtype, base.output.dense)
        self.first_norm = Norm(dtype, base.attention.output.LayerNorm)
        self.second_norm = Norm(dtype, base.output.LayerNorm)

    def forward(self, x: Tensor, real: Tensor, rows: Tensor | None) -> Tensor:
        """[B·S,H] → [B·S,H], or only the given rows."""
        q, k, v = self.attention(x).view(*real.shape, 3, ATTENTION_HEADS, -1).permute(2, 0, 3, 1, 4)
        # At these lengths, plain products are faster on a CPU than the fused kernel's backward pass.
        scores = (q @ k.mT / 8).masked_fill(~real[:, None, None], NEVER)
        context = (scores.softmax(-1) @ v).transpose(1, 2).reshape(-1, WIDTH)
        if rows is not None:
            context, x = context[rows], x[rows]
        x = self.first_norm(self.project(context) + x)
        return self.second_norm(self.down(F.gelu(self.up(x))) + x)


class Analyser(nn.Module):
    def __init__(self, types: int, tags: int, labels: int, dtype: torch.dtype) -> None:
        super().__init__()
        bert = AutoModel.from_pretrained(BASE, revision=REVISION, add_pooling_layer=False, num_hidden_layers=LAYERS)
        embeddings = bert.embeddings
        places = embeddings.position_embeddings.weight + embeddings.token_type_embeddings.weight[0]
        self.words = nn.Buffer(embeddings.word_embeddings.weight.detach(), persistent=False)
        self.places = nn.Buffer(places.detach(), persistent=False)
        self.types = nn.Parameter(torch.zeros(types, WIDTH))
        self.norm, self.dtype = Norm(torch.float32, embeddings.LayerNorm), dtype
        self.layers = nn.ModuleList(Layer(dtype, layer) for layer in bert.encoder.layer)

        h = HEAD_WIDTH
        self.dependent, self.head, self.word, self.governor = (nn.Linear(WIDTH, h) for _ in range(4))
        self.arc, self.distance = nn.Linear(h, h), nn.Linear(h, PADDING + 1)
        self.pair, self.label = nn.Linear(3 * h, h), nn.Linear(h, labels)
        self.form, self.tag = nn.Linear(WIDTH, h), nn.Linear(h, tags)
        self.frame = nn.Linear(WIDTH, h)
        self.sense = nn.Linear(WIDTH, 3 * len(SENSES))

    def forward(self, tokens: Tokens) -> Tensor:
        """The state of each word, [B,W,H]: the mean of its first token and its last."""
        count, length = tokens.ids.shape
        x = self.words[tokens.ids] + self.places[:length] + F.embedding(tokens.types, self.types)
        x = self.norm(x).to(self.dtype).view(-1, WIDTH)
        starts = length * torch.arange(count, device=x.device)[:, None]
        rows, places = torch.stack([tokens.first + starts, tokens.last + starts]).unique(return_inverse=True)
        for layer in self.layers:
            x = layer(x, tokens.ids > 0, rows if layer is self.layers[-1] else None)
        return F.dropout(x.float()[places].mean(0), 0.1, self.training)

    def hidden(self, layer: nn.Linear, x: Tensor) -> Tensor:
        return F.dropout(F.gelu(layer(x)), 0.2, self.training)

    def arcs(self, x: Tensor, real: Tensor) -> Tensor:
        """[B,W,W]: for each word, the score of each word as its head."""
        dependent, at = self.hidden(self.dependent, x), torch.arange(x.shape[1], device=x.device)
        kinds = (at[None] - at[:, None]).clamp(-REACH, REACH) + REACH
        kinds = kinds.masked_fill(at[None] == 0, ROOT).masked_fill(at[None] == at[:, None], PADDING)
        kinds = kinds.expand(len(x), -1, -1).masked_fill(~real[:, None], PADDING)
        scores = self.arc(dependent) @ self.hidden(self.head, x).mT / 4 + self.distance(dependent).gather(2, kinds)
        return scores.masked_fill(kinds == PADDING, NEVER)

    def labels(self, x: Tensor, heads: Tensor) -> Tensor:
        """[B,W,labels], given each word's head as weights over the words, [B,W,W]."""
        word, governor = self.hidden(self.word, x), heads @ self.hidden(self.governor, x)
        return self.label(F.gelu(self.pair(torch.cat([word, governor, word * governor], -1))))

    def tags(self, x: Tensor) -> Tensor:
        return self.tag(self.hidden(self.form, x))

    def senses(self, x: Tensor, parts: Tensor) -> Tensor:
        """[B,senses], given weights over the words for the connective and the two clauses, [B,3,W]."""
        return torch.einsum("bpw,bwps->bs", parts, self.sense(x).unflatten(-1, (3, -1)))
