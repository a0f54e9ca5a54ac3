"""Reading a line of print: a typewriter, a bad scanner, and P(image | character)."""

import string
from pathlib import Path

import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy.ndimage import gaussian_filter

from langlib.arrays import Floats
from langlib.channel.lattice import Edge

FONT = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSansMono.ttf")
HEIGHT, WIDTH = 20, 10  # of a character's cell, in pixels
BLUR = 0.8  # pixels
HOPELESS = 15  # nats below the best character


class Typewriter:
    """Every character is equally wide. Ink is 1 and paper is 0."""

    def __init__(self, alphabet: str = " " + string.ascii_lowercase) -> None:
        self.alphabet = "".join(dict.fromkeys(" " + alphabet))
        font = ImageFont.truetype(FONT, 16)
        self._glyphs = {c: _draw(c, font) for c in self.alphabet}
        self.templates = np.array([_blur(g).ravel() for g in self._glyphs.values()])

    def scan(self, text: str, noise: float, seed: int = 0) -> Floats:
        """Print a line at a random place, blur it, and add noise to each pixel."""
        if missing := sorted(set(text) - set(self.alphabet)):
            raise ValueError(f"The typewriter has no {missing}: pass it an alphabet.")
        rng = np.random.default_rng(seed)
        ink = np.hstack([self._glyphs[c] for c in text or " "])
        left = int(rng.integers(WIDTH))
        page = np.pad(ink, [(0, 0), (left, WIDTH - 1 - left)])
        return _blur(page) + rng.normal(0, noise, page.shape)

    def cut(self, image: Floats) -> Floats:
        """A row of pixels for each character, cut where the pieces fit best."""
        if image.ndim != 2 or len(image) != HEIGHT or image.shape[1] < 2 * WIDTH - 1:
            raise ValueError(f"Expected a line of print, {HEIGHT} pixels high.")
        count = (image.shape[1] + 1) // WIDTH - 1
        windows = (image[:, left : left + count * WIDTH] for left in range(WIDTH))
        cuts = [np.reshape(np.hsplit(window, count), (count, -1)) for window in windows]
        # Column 0 is the space, so this is what letters explain and paper does not.
        misfits = [self.distances(cut) for cut in cuts]
        return cuts[np.argmax([(d[:, 0] - d.min(axis=1)).sum() for d in misfits])]

    def distances(self, pieces: Floats) -> Floats:
        """The squared distance from each piece to each character's template."""
        squares = (pieces**2).sum(axis=1)[:, None] + (self.templates**2).sum(axis=1)
        return np.asarray(squares - 2 * pieces @ self.templates.T)

    def log_likelihoods(self, pieces: Floats) -> Floats:
        """log P(piece | character), with the noise judged from the best fits."""
        distances, pixels = self.distances(pieces), pieces.shape[1]
        variance = distances.min(axis=1).mean() / pixels + 1e-6
        return np.asarray(
            -(distances / variance + pixels * np.log(2 * np.pi * variance)) / 2
        )

    def lattice(self, image: Floats) -> list[Edge]:
        logs = self.log_likelihoods(self.cut(image))
        places, characters = np.nonzero(
            logs > logs.max(axis=1, keepdims=True) - HOPELESS
        )
        return [
            Edge(i, i + 1, self.alphabet[c], logs[i, c])
            for i, c in zip(places.tolist(), characters.tolist(), strict=True)
        ]


def _draw(character: str, font: ImageFont.FreeTypeFont) -> Floats:
    cell = Image.new("L", (WIDTH, HEIGHT))
    ImageDraw.Draw(cell).text((0, 0), character, 255, font)
    return np.asarray(np.array(cell) / 255)


def _blur(image: Floats) -> Floats:
    return np.asarray(gaussian_filter(image, BLUR, mode="constant"))
