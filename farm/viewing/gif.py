"""Pictures as a GIF, in little memory."""

from collections.abc import Iterable

import numpy as np
from PIL import GifImagePlugin, Image

from gp.replay import UNUSED_COLOUR

LAST_PICTURE_MILLISECONDS = 1000

KEEP_LAST_PICTURE = 1  # the format's "disposal method"

TRAILER = b";"


def encode_gif(pictures: Iterable[Image.Image], milliseconds: int) -> bytes:
    """Store only the pixels that change. Pillow's own `save` would hold every picture in memory at once."""
    body: list[bytes] = []
    shown = None
    for picture in pictures:
        pixels = np.asarray(picture)
        body += _patch(
            pixels, np.ones(pixels.shape, bool) if shown is None else pixels != shown, milliseconds
        )
        shown = pixels
    body += _patch(pixels, np.zeros(pixels.shape, bool), LAST_PICTURE_MILLISECONDS)
    picture.putpalette(bytes(picture.getpalette() or ()).ljust(3 * 256, b"\0"))  # the last is the fullest
    header, _ = GifImagePlugin.getheader(picture, info={"loop": 0, "optimize": False})
    return b"".join([*header, *body, TRAILER])


def _patch(pixels: np.ndarray, changed: np.ndarray, milliseconds: int) -> list[bytes]:
    rows, columns = _span(changed, across=1), _span(changed, across=0)
    patch = np.where(changed[rows, columns], pixels[rows, columns], np.uint8(UNUSED_COLOUR))
    return GifImagePlugin.getdata(
        Image.fromarray(patch),
        (columns.start, rows.start),
        duration=milliseconds,
        transparency=UNUSED_COLOUR,
        disposal=KEEP_LAST_PICTURE,
    )


def _span(changed: np.ndarray, across: int) -> slice:
    places = np.flatnonzero(changed.any(across)).tolist() or [0]
    return slice(places[0], places[-1] + 1)
