"""Times PyTorch on a GPU, on the networks of peers.py. See bench/gpu.

The batch is already on the GPU and Adam is fused. Each network runs as it is usually written, and
then captured in a CUDA graph.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from peers import networks, report

UPDATES = 25


def step(net: Any, adam: Any, x: torch.Tensor, y: torch.Tensor) -> None:
    adam.zero_grad()
    torch.nn.functional.binary_cross_entropy_with_logits(net(x), y).backward()
    adam.step()


def run(update: Callable[[], None]) -> None:
    for _ in range(UPDATES):
        update()
    torch.cuda.synchronize()


def main() -> None:
    torch.cuda.set_stream(torch.cuda.Stream())
    for name, (net, shape) in networks().items():
        net.cuda()
        x = torch.randn(shape, device="cuda")
        y = (torch.rand_like(net(x)) > 0.5).float()
        update = partial(step, net, torch.optim.Adam(net.parameters(), fused=True, capturable=True), x, y)
        report(f"{name}-{UPDATES}-steps", "PyTorch", partial(run, update), 9, 2)
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph, stream=torch.cuda.current_stream()):
            update()
        report(f"{name}-{UPDATES}-steps", "PyTorch, CUDA graph", partial(run, graph.replay), 9, 2)


if __name__ == "__main__":
    main()
