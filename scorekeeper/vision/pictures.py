"""Picture files, as people's cameras and editors save them."""

import warnings
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from scorekeeper.errors import Refused

from .inputs import Picture

MAX_MEGAPIXELS = 120
MAX_MEGABYTES = 400
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "HEIF", "TIFF", "GIF")

pillow_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = MAX_MEGAPIXELS * 1_000_000


def load_picture(path: Path) -> Picture:
    try:
        if path.stat().st_size > MAX_MEGABYTES * 1_000_000:
            raise Refused(f"{path} is too large: a picture file has at most {MAX_MEGABYTES} MB.")
        with warnings.catch_warnings(action="ignore"):
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            with Image.open(path, formats=FORMATS) as image:
                ImageOps.exif_transpose(image, in_place=True)
                pixels = _as_rgb(image).tobytes("raw", "BGR")
                return np.frombuffer(pixels, np.uint8).reshape(image.height, image.width, 3)
    except (Image.DecompressionBombWarning, Image.DecompressionBombError) as error:
        raise Refused(f"{path} is too large: a picture has at most {MAX_MEGAPIXELS} megapixels.") from error
    except UnidentifiedImageError as error:
        raise Refused(f"{path} is not a JPEG, PNG, WebP, BMP, HEIC, TIFF or GIF picture.") from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or "it is damaged or cut off"
        raise Refused(f"Cannot read {path}: {reason}.") from error


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit grey at 255.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")
