"""Eight-bit convolutions, which run faster and take a quarter of the space."""

import logging
from collections.abc import Iterable
from pathlib import Path

import onnx
from onnxruntime import quantization

from .paint import Array


class _Batches(quantization.CalibrationDataReader):
    def __init__(self, batches: Iterable[Array]) -> None:
        self._batches = iter(batches)

    def get_next(self) -> dict[str, Array] | None:
        return next(({"input": batch} for batch in self._batches), None)


def quantise(source: Path, target: Path, batches: Iterable[Array]) -> None:
    logging.disable(logging.WARNING)
    nodes = onnx.load(source).graph.node
    layers = [at for at, node in enumerate(nodes) if node.op_type in ("Conv", "Gemm")]
    # The first layer is quicker as floats, having only three channels, and the last needs the precision.
    middle = nodes[layers[1] : layers[-1]]
    quantization.quantize_static(
        source,
        target,
        _Batches(batches),
        quant_format=quantization.QuantFormat.QDQ,
        nodes_to_quantize=[node.name for node in middle],
        activation_type=quantization.QuantType.QUInt8,
        per_channel=True,
        # Seven-bit weights cannot overflow on processors without VNNI.
        reduce_range=True,
        extra_options={"CalibMovingAverage": True},
    )
