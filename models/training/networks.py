"""The locator and the pip classifier, their losses, and their export."""

import warnings
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from scorekeeper.vision.inputs import CROP, FACES, TURNS


def layer(before: int, after: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    convolution = nn.Conv2d(before, after, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.body = layer(width, width)

    def forward(self, x: Tensor) -> Tensor:
        return torch.add(x, self.body(x))


class Locator(nn.Module):
    """Log light in; for each cell, the odds that a die's middle is there, its offset and its log edge."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 8, 2), layer(8, 16, 2), layer(16, 32, 2), Residual(32))
        self.middle = nn.Sequential(layer(32, 48, 2), Residual(48))
        self.coarse = nn.Sequential(layer(48, 80, 2), Residual(80), Residual(80), layer(80, 48, kernel=1))
        self.merge = layer(48, 32)
        self.maps = nn.Conv2d(32, 4, 1)
        self.head = nn.Sequential(layer(32, 32), self.maps)
        assert self.maps.bias is not None
        self.maps.bias.data[0] = -4

    def forward(self, light: Tensor) -> Tensor:
        fine = self.fine(light)
        middle = self.middle(fine)
        middle = self.merge(middle + functional.interpolate(self.coarse(middle), scale_factor=2.0))
        maps: Tensor = self.head(fine + functional.interpolate(middle, scale_factor=2.0))
        return maps

    def loss(self, light: Tensor, wanted: Tensor) -> Tensor:
        """`wanted` holds heat, the three regressed maps, their weight, and where false finds count."""
        maps = self(light)
        logit, heat = maps[:, 0], wanted[:, 0]
        chance, middle = logit.sigmoid(), heat == 1
        missed = -functional.logsigmoid(logit) * (1 - chance) ** 2
        invented = -functional.logsigmoid(-logit) * chance**2 * (1 - heat) ** 4 * wanted[:, 5]
        off = functional.smooth_l1_loss(maps[:, 1:], wanted[:, 1:4], reduction="none", beta=0.05).sum(1)
        return (torch.where(middle, missed, invented) + 1.5 * off * wanted[:, 4]).sum((1, 2)) / 4


class Classifier(nn.Module):
    """Crops in; the odds of a die, of each face under each camera turn, and the die's geometry in edges."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(layer(3, 24, 2, kernel=4), layer(24, 32)),
            *(layer(32, 64, 2), Residual(64)),
            *(layer(64, 96, 2), Residual(96), Residual(96)),
            *(layer(96, 128, 2), layer(128, 192, stride=3), nn.Flatten()),
        )
        self.body[-2][0].padding = (0, 0)  # type: ignore[index]
        self.head = nn.Linear(192, 1 + FACES + TURNS * FACES + 5)

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        x = crops.permute(0, 3, 1, 2).float()
        x = x - x.mean((2, 3), keepdim=True)
        x = x / ((x * x).mean((1, 2, 3), keepdim=True).sqrt() + 2)
        die, shared, by_turn, geometry = self.head(self.body(x)).split([1, FACES, TURNS * FACES, 5], dim=1)
        return die[:, 0], shared[:, None] + by_turn.reshape(-1, TURNS, FACES), geometry * 0.25

    def loss(self, crops: Tensor, wanted: Tensor) -> Tensor:
        """`wanted` holds the face (-1 for no die), the turn (-1 if unknown), the geometry and its weight."""
        die, faces, geometry = self(crops)
        face, turn, rows = wanted[:, 0].long(), wanted[:, 1].long(), torch.arange(len(crops))
        joint = faces.flatten(1).log_softmax(1).view_as(faces)
        by_face = joint.logsumexp(1)
        # Smoothing keeps a few wrong labels and unreadable renders from dominating.
        misread = -0.999 * by_face[rows, face] - 0.001 * by_face.mean(1)
        misturned = (by_face[rows, face] - joint[rows, turn, face]) * (turn >= 0)
        off = functional.smooth_l1_loss(geometry, wanted[:, 2:7], reduction="none", beta=0.03).sum(1)
        is_die = (face >= 0).float()
        found = functional.binary_cross_entropy_with_logits(die, is_die, reduction="none")
        self.surprise = (found - by_face[rows, face] * is_die).detach()
        loss: Tensor = found + is_die * (misread + 0.25 * misturned + off * wanted[:, 7])
        return loss


def export(network: Locator | Classifier, path: Path) -> None:
    if isinstance(network, Locator):
        example, free, outputs = torch.zeros(1, 3, 64, 64), {2: "height", 3: "width"}, ["maps"]
    else:
        example, free = torch.zeros(2, CROP, CROP, 3, dtype=torch.uint8), {0: "crops"}
        outputs = ["die", "faces", "geometry"]
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(),
            (example,),
            path,
            input_names=["input"],
            output_names=outputs,
            dynamic_axes={"input": free},
            opset_version=17,
            dynamo=False,
        )
