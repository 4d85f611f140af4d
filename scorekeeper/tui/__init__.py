"""The screens. They show state and send intents."""

import os

# Textual waits this many milliseconds after Esc for the rest of a sequence. Its 100 swallows a quick typist's next key.
os.environ.setdefault("ESCDELAY", "15")
# A key that follows a repaint of the camera's preview can wait two frames, which is 33 ms at Textual's 60 a second.
os.environ.setdefault("TEXTUAL_FPS", "240")
