"""The best move, and its chance of winning."""
