"""Timings and measurements. Each module runs with `python -m benchmarks.NAME`."""
