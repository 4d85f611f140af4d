"""The rounds of training. Each draws more scenes, learns from the last round's mistakes, and exports."""

import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from . import mining, photos, shards
from .lessons import ClassifierLessons, LocatorLessons, Material
from .muon import Muon
from .networks import Classifier, Locator, export
from .paint import Array
from .quantise import quantise
from .stage import LABEL

cv2.setNumThreads(1)
torch.set_num_threads(1)


@dataclass(frozen=True)
class Round:
    shards: range
    classifier_steps: int
    locator_steps: int
    rate: float


ROUNDS = (
    Round(range(14), 1200, 2600, 4e-3),
    Round(range(28), 5000, 11000, 3e-3),
    Round(range(52), 18000, 18000, 2.5e-3),
    Round(range(56), 12000, 16000, 1.8e-3),
)
CHECKPOINT_STEPS = 200
_LESSONS: dict[str, Any] = {"locator": LocatorLessons, "classifier": ClassifierLessons}


@cache
def _real(labelled: Path | None, backgrounds: tuple[Path, ...]) -> tuple[list[photos.Photo], list[Array], list[Array]]:
    with_dice, without = photos.labelled(labelled) if labelled else [], photos.dice_free(list(backgrounds))
    return with_dice, without, without + photos.bare_patches(np.random.default_rng(0), with_dice)


@dataclass(frozen=True)
class Run:
    work: Path
    output: Path
    seed: int
    photos: Path | None
    backgrounds: tuple[Path, ...]

    def render(self, shard: int) -> None:
        shards.render(self.work, self.seed, shard, _real(self.photos, self.backgrounds)[2])

    def _network(self, name: str, number: int) -> Any:
        """The network as it stood after that round."""
        torch.manual_seed(self.seed)
        network = Locator() if name == "locator" else Classifier()
        if number >= 0:
            network.load_state_dict(torch.load(self.work / f"{name}-{number}.pt")["network"])
        return network.to(memory_format=torch.channels_last).eval()  # type: ignore[call-overload]

    def prepare(self, what: str, number: int) -> None:
        path = self.work / f"{what}-{number}.npz"
        if number == 0 or path.exists():
            return
        with_dice, without, _ = _real(self.photos, self.backgrounds)
        locator = self._network("locator", number - 1)
        renders = shards.load(self.work, ROUNDS[number].shards)
        finds, labels = [], []
        if what == "labels":
            classifier = self._network("classifier", number - 1)
            labels = [mining.fit(classifier, photo) for photo in with_dice]
            for at, (photo, rows) in enumerate(zip(with_dice, labels, strict=True), len(renders)):
                unlabelled = mining.false_finds(locator, at, (photo.picture, rows), (0.4, 1.0))
                finds += [
                    find for find in unlabelled if not mining.is_plainly_a_die(classifier, photo.picture, *find[1:])
                ]
        else:
            for at, render in enumerate(renders):
                finds += mining.false_finds(locator, at, render, (1.0,))
            for at, picture in enumerate(without, len(renders) + len(with_dice)):
                finds += mining.false_finds(locator, at, (picture, np.zeros((0, len(LABEL)))), (0.3, 0.6, 1.0))
        np.savez(path, *labels, finds=np.array(finds, np.float32).reshape(-1, 4))

    def material(self, number: int) -> Material:
        pictures = shards.load(self.work, ROUNDS[number].shards)
        renders = len(pictures)
        if number == 0:
            return Material(pictures, renders, 0, np.zeros((0, 4)))
        with_dice, without, _ = _real(self.photos, self.backgrounds)
        fitted, mined = (np.load(self.work / f"{what}-{number}.npz") for what in ("labels", "false-finds"))
        pictures += [(photo.picture, fitted[f"arr_{at}"]) for at, photo in enumerate(with_dice)]
        pictures += [(picture, np.zeros((0, len(LABEL)), np.float32)) for picture in without]
        return Material(pictures, renders, len(with_dice), np.concatenate([fitted["finds"], mined["finds"]]))

    def export(self, name: str, number: int) -> None:
        if name == "locator":
            # In eight bits it saves under a millisecond, and misses dice.
            export(self._network(name, number), self.output / "locator.onnx")
            return
        lessons, rng = ClassifierLessons(self.material(number)), np.random.default_rng(self.seed)
        export(self._network(name, number), self.work / "classifier.onnx")
        batches = (lessons.batch(rng)[0] for _ in range(8))
        quantise(self.work / "classifier.onnx", self.output / "classifier.onnx", batches)

    def teach(self, name: str, number: int) -> None:
        plan, path = ROUNDS[number], self.work / f"{name}-{number}.pt"
        steps = plan.locator_steps if name == "locator" else plan.classifier_steps
        network = self._network(name, number - 1).train()
        hidden = [weight for weight in network.parameters() if weight.ndim == 4 and min(weight.shape[:2]) > 4]
        others = [weight for weight in network.parameters() if all(weight is not other for other in hidden)]
        optimisers = [Muon(hidden, decay=0.08), torch.optim.AdamW(others, weight_decay=0.0)]
        saved = torch.load(path) if path.exists() else {"step": 0}
        if saved["step"] >= steps:
            return
        lessons = _LESSONS[name](self.material(number))
        surprise = torch.from_numpy(lessons.surprise) if isinstance(lessons, ClassifierLessons) else torch.zeros(0)
        if saved["step"]:
            surprise.copy_(saved["surprise"])
            network.load_state_dict(saved["network"])
            for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
                optimiser.load_state_dict(state)
        losses, started = [], time.process_time()
        for step in range(saved["step"] + 1, steps + 1):
            examples, wanted = map(torch.from_numpy, lessons.batch(np.random.default_rng([self.seed, number, step])))
            if name == "locator":
                examples = examples.contiguous(memory_format=torch.channels_last)
            loss = network.loss(examples, wanted).mean()
            network.zero_grad()
            loss.backward()
            for optimiser in optimisers:
                optimiser.param_groups[0]["lr"] = plan.rate * min(step / 60, 1, 1.3 * (1 - step / steps) + 0.01)
                optimiser.step()
            if isinstance(lessons, ClassifierLessons):
                lessons.remember(network.surprise.numpy())
            losses.append(loss.item())
            if step % CHECKPOINT_STEPS == 0 or step == steps:
                state = {"network": network.state_dict(), "optimisers": [o.state_dict() for o in optimisers]}
                torch.save(state | {"step": step, "surprise": surprise}, path.with_suffix(".part"))
                path.with_suffix(".part").replace(path)
                spent = time.process_time() - started
                print(
                    f"round {number + 1} {name} {step}/{steps}: loss {np.mean(losses):.3f}, {spent:.0f} s", flush=True
                )
                losses.clear()
