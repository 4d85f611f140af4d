"""A Farkle scorepad that reads real dice from a webcam."""

import os

# Both libraries read these once, on import. onnxruntime would otherwise store a device id and phone home.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
# Our matrices are small, and idle BLAS threads spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
