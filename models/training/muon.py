"""Muon: momentum with orthogonalised steps. PyTorch's own takes no convolutions and needs fast bfloat16."""

from collections.abc import Iterable
from typing import Any

import torch


class Muon(torch.optim.Optimizer):
    def __init__(self, weights: Iterable[torch.Tensor], decay: float) -> None:
        super().__init__(weights, {"lr": 0.0, "decay": decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for weight in group["params"]:
                momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
                momentum.lerp_(weight.grad, 0.08)
                step = weight.grad.lerp(momentum, 0.92).reshape(len(weight), -1)
                step = step / (step.norm() + 1e-7)
                for _ in range(5):
                    gram = step @ step.T
                    step = torch.addmm(step, 2.0315 * gram @ gram - 4.775 * gram, step, beta=3.4445)
                # This scale gives a step the size of AdamW's, so that one rate serves both.
                rate = group["lr"] * 0.2 * max(step.shape) ** 0.5
                weight.mul_(1 - group["lr"] * group["decay"]).sub_(step.view(weight.shape), alpha=rate)
