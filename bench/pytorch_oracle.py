"""Prints the fixture of PyTorchTest: what PyTorch's own layers give with the test's weights and inputs.

python pytorch_oracle.py > ../learn/src/test/resources/org/tokawatch/train/net/pytorch.json
"""

import json
from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional

INPUTS, STEPS = 5, 50
torch.set_default_dtype(torch.float64)
Network = tuple[Callable[[Tensor], Tensor], list[Tensor]]


def numbers(count: int, size: float) -> Tensor:
    i = torch.arange(count).double()
    return (size * torch.sin(1 + i + 0.37 * i * (i % 101))).float().double()


def lstm_weights(lstm: nn.LSTM) -> list[Tensor]:
    """Tokawatch has one bias where PyTorch has two."""
    weights = []
    for into, within, bias, second_bias in lstm.all_weights:
        second_bias.data.zero_()
        weights += [into, bias, within]
    return weights


def lstm() -> Network:
    body, head = nn.LSTM(INPUTS, 22, 2), nn.Linear(22, 1)
    return lambda x: head(body(x)[0]), [*lstm_weights(body), *head.parameters()]


def transformer() -> Network:
    embed, head = nn.Linear(INPUTS, 32), nn.Linear(32, 1)
    layers = [nn.TransformerEncoderLayer(32, 2, 64, 0.0) for _ in range(2)]
    distance = torch.arange(STEPS)[:, None] - torch.arange(STEPS)
    penalty = -torch.tensor([2.0**-4, 2.0**-8])[:, None, None] * distance
    mask = penalty.masked_fill((distance < 0) | (distance >= 9), -torch.inf)
    parts = [part for each in layers for part in (each.self_attn, each.norm1, each.linear1, each.linear2, each.norm2)]
    return (
        lambda x: head(layers[1](layers[0](embed(x), mask), mask)),
        [weight for part in (embed, *parts, head) for weight in part.parameters()],
    )


def tcn() -> Network:
    embed, head = nn.Linear(INPUTS, 12), nn.Linear(12, 1)
    blocks = [[nn.Conv1d(12, 12, 3, dilation=2**block) for _ in range(2)] for block in range(3)]

    def forward(x: Tensor) -> Tensor:
        h = embed(x).T
        for block in blocks:
            branch = h
            for convolution in block:
                branch = convolution(functional.pad(branch, (2 * convolution.dilation[0], 0))).relu()
            h = h + branch
        return head(h.T)

    parts = [embed, *(convolution for block in blocks for convolution in block), head]
    return forward, [weight for part in parts for weight in part.parameters()]


def cnn_bilstm() -> Network:
    front = nn.Sequential(nn.Conv1d(INPUTS, 6, 5, padding=2), nn.ReLU(), nn.Conv1d(6, 12, 3, padding=1), nn.ReLU())
    body = nn.LSTM(12, 7, 2, batch_first=True, bidirectional=True)
    attend, head = nn.Linear(14, 1), nn.Linear(14, 1)

    def forward(x: Tensor) -> Tensor:
        h = body(front(functional.pad(x, (0, 0, 9, 0)).unfold(0, 10, 1)).transpose(1, 2))[0]
        return head((attend(h).softmax(1) * h).sum(1))

    return forward, [*front.parameters(), *lstm_weights(body), *attend.parameters(), *head.parameters()]


def run(network: Network) -> dict[str, list[float]]:
    forward, weights = network
    sizes = [weight.numel() for weight in weights]
    for weight, values in zip(weights, numbers(sum(sizes), 0.4).split(sizes), strict=True):
        # Tokawatch stores each array with its axes in the opposite order.
        weight.data = values.reshape(weight.shape[::-1]).permute(*reversed(range(weight.dim()))).contiguous()
    x = numbers(STEPS * INPUTS, 1.5).reshape(STEPS, INPUTS)
    labels = (torch.arange(STEPS) % 3 == 0).double()
    before = forward(x).flatten().tolist()
    adam = torch.optim.AdamW(weights, lr=0.01, weight_decay=0.1)
    losses = []
    for _ in range(4):
        adam.zero_grad()
        loss = functional.binary_cross_entropy_with_logits(forward(x).flatten(), labels)
        loss.backward()
        nn.utils.clip_grad_norm_(weights, 0.05)
        adam.step()
        losses.append(loss.item())
    return {"before": [round(value, 6) for value in before], "losses": [round(value, 6) for value in losses]}


if __name__ == "__main__":
    networks = {"lstm": lstm(), "transformer": transformer(), "tcn": tcn(), "cnn-bilstm": cnn_bilstm()}
    print(json.dumps({name: run(network) for name, network in networks.items()}))
