"""The locator and the pip classifier, their losses, and their export."""

import math
import warnings
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from scorekeeper.vision.inputs import CLOSE_UP, CROP, FACES, LOGO, WAYS

VIEWS = WAYS + 1
_ANSWERS = [1, FACES, VIEWS * FACES, VIEWS, 3 + 2 * WAYS]
PIP_AREA = 3.5
"""In cells of the pip map, which has one for every two by two pixels."""


def layer(before: int, after: int, stride: int = 1, kernel: int = 3, padded: bool = True) -> nn.Module:
    convolution = nn.Conv2d(before, after, kernel, stride, (kernel - 1) // 2 * padded, bias=False)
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
    """Crops in; the odds of a die, and of each face in each view; the die's middle, its log edge and its top each way.

    It judges a face by its whole look, and also counts its pips on a map. Counting holds for layouts that it never saw.
    """

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 24, 2, kernel=4), layer(24, 32), layer(32, 64, 2), Residual(64))
        self.middle = nn.Sequential(layer(64, 96, 2), Residual(96), Residual(96))
        self.whole = nn.Sequential(layer(96, 128, 2), layer(128, 192, padded=False), nn.Flatten())
        self.head = nn.Linear(192, sum(_ANSWERS))
        self.narrow, self.context = layer(64, 32, kernel=1), layer(96, 32, kernel=1)
        self.gate = nn.Linear(192, 32)
        self.pips = nn.Sequential(layer(32, 32), nn.Conv2d(32, VIEWS * 4, 1))
        nn.init.constant_(self.pips[1].bias, -4)  # type: ignore[arg-type]

    def _look(self, crops: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        x = crops.permute(0, 3, 1, 2).float()
        x = x - x.mean((2, 3), keepdim=True)
        fine = self.fine(x / ((x * x).mean((1, 2, 3), keepdim=True).sqrt() + 2))
        middle = self.middle(fine)
        whole = self.whole(middle)
        context = functional.interpolate(self.context(middle) + self.gate(whole)[..., None, None], scale_factor=2.0)
        pips = self.pips(self.narrow(fine) + context)
        die, shared, by_view, trust, geometry = self.head(whole).split(_ANSWERS, dim=1)
        count = pips.detach().sigmoid().sum((2, 3)).reshape(-1, VIEWS, 4).sum(2, keepdim=True) / PIP_AREA
        # A logo has no count to go by.
        miscount = functional.pad((count - torch.arange(1.0, LOGO + 1)).square().clamp(max=2), (0, 1), value=0.25)
        faces = (
            shared[:, None] + by_view.reshape(-1, VIEWS, FACES) - miscount * functional.softplus(4 * trust)[..., None]
        )
        return die[:, 0], faces, geometry * 0.25, pips

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        return self._look(crops)[:3]

    def loss(self, crops: Tensor, wanted: Tensor) -> Tensor:
        """`wanted` holds the face (-1 for no die), the view, whether it is a render, the geometry and the pips."""
        die, faces, geometry, pips = self._look(crops)
        face, view, rendered, rows = wanted[:, 0].long(), wanted[:, 1].long(), wanted[:, 2], torch.arange(len(crops))
        is_die, whole_die, way = (face >= 0).float(), view != CLOSE_UP, view % WAYS
        joint = faces[:, :WAYS].flatten(1).log_softmax(1).view(-1, WAYS, FACES)
        by_face = torch.where(whole_die[:, None], joint.logsumexp(1), faces[:, CLOSE_UP].log_softmax(1))
        # Smoothing keeps a few wrong labels and unreadable renders from dominating.
        misread = -0.999 * by_face[rows, face] - 0.001 * by_face.mean(1)
        misoriented = by_face[rows, face] - joint[rows, way, face]
        placed = torch.cat([geometry[:, :3], geometry[:, 3:].view(-1, WAYS, 2)[rows, way]], 1)
        off = functional.smooth_l1_loss(placed, wanted[:, 3:8], reduction="none", beta=0.02)
        # Nothing says where a photo's pips are, and its geometry is only an earlier fit.
        posed = rendered * (0.25 * misoriented + 1.5 * off[:, 3:].sum(1)) + (0.2 + 0.8 * rendered) * off[:, :3].sum(1)
        pip_map = functional.pixel_shuffle(pips, 2)[rows, view]
        mapped = _pip_loss(pip_map, wanted[:, 8:].view(-1, 6, 2)) * rendered * (face != LOGO)
        found = functional.binary_cross_entropy_with_logits(die, is_die, reduction="none") * whole_die
        self.surprise = (found - by_face[rows, face] * is_die).detach()
        loss: Tensor = found + is_die * (misread + posed * whole_die + mapped)
        return loss


def _pip_loss(logits: Tensor, pips: Tensor) -> Tensor:
    """Each pip should be a blot of the same area, so that the map's sum counts them. `pips` are in crop widths."""
    side = logits.shape[-1]
    away = (torch.arange(side) + 0.5) - (pips.nan_to_num(9)[..., None] + 0.5) * side
    blots = torch.exp(-away.square() / (PIP_AREA / math.pi))
    wanted = torch.einsum("bpx,bpy->byx", blots[:, :, 0], blots[:, :, 1]).clamp(max=1)
    surprise = functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")
    excess = (surprise - functional.binary_cross_entropy(wanted, wanted, reduction="none")).sum((1, 2))
    count = logits.sigmoid().sum((1, 2)) / PIP_AREA
    miscount = functional.smooth_l1_loss(count, pips[..., 0].isfinite().sum(1).float(), reduction="none", beta=0.3)
    return 0.12 * excess + 0.3 * miscount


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
