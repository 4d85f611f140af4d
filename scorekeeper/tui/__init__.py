"""The screens. They show state and send intents."""

import os

# Textual waits this many milliseconds after Esc for the rest of a sequence. Its 100 swallows a quick typist's next key.
os.environ.setdefault("ESCDELAY", "15")
