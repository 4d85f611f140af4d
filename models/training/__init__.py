"""The scene renderer, and the training of both networks. See models/README.md."""
