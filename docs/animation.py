"""Records the README's animation from the real app: python docs/animation.py"""

import io
import sys
from pathlib import Path

import numpy as np
from PIL import Image

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from driving import chromium, open_page, running_app, settle

OUTPUT = Path(__file__).with_name("explore.gif")

with chromium() as browser, running_app() as app:
    page = open_page(browser, app.url, size=(1280, 720))
    frames, durations = [], []

    def record(milliseconds):
        settle(page)
        frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
        durations.append(milliseconds)

    def draw(points):
        box = page.get_by_test_id("sketchpad").bounding_box()
        for n, (x, y) in enumerate(points):
            page.mouse.move(box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"])
            if n == 0:
                page.mouse.down()
            if n % 4 == 3:
                record(90)
        page.mouse.up()
        record(1200)

    page.locator("[data-area]").wait_for()
    record(1200)
    t = np.linspace(0, 1, 96)
    draw(
        np.column_stack(
            [0.2 + 0.6 * t + 0.13 * np.sin(13 * t), 0.3 + 0.2 * t + 0.17 * (1 - np.cos(13 * t))]
        )
    )
    for word in ("1,2", "2"):
        page.locator(f'[data-word="{word}"]').click()
        record(1400)
    page.locator("[data-area]").click()
    page.get_by_text("Series", exact=True).click()
    settle(page)
    draw(np.column_stack([0.12 + 0.78 * t, 0.5 + 0.2 * np.sin(11 * t) + 0.1 * np.sin(27 * t)]))

strip = Image.fromarray(np.vstack(frames[::6]))
palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
frames[0].save(OUTPUT, save_all=True, append_images=frames[1:], duration=durations, loop=0)
