import asyncio
from pathlib import Path

from PIL import Image

from docs.pictures import animation, gallery, painter, screens, stage
from slotline.config.edits import presets

FOLDER = Path(__file__).resolve().parent


def save_picture(image: Image.Image, name: str) -> None:
    image.quantize(255, Image.Quantize.FASTOCTREE).save(FOLDER / name, optimize=True)


def save_animation(frames: list[tuple[Image.Image, float]], name: str) -> None:
    """With one palette for all frames, so that each need hold only what has changed."""
    width, height = frames[0][0].size
    strip = Image.new("RGB", (width, height * len(frames)))
    tops = range(0, strip.height, height)
    for top, (image, _) in zip(tops, frames, strict=True):
        strip.paste(image, (0, top))
    strip = strip.quantize(127, Image.Quantize.MEDIANCUT, kmeans=2)
    first, *rest = (strip.crop((0, top, width, top + height)) for top in tops)
    durations = [seconds * 1000 for _, seconds in frames]
    first.save(FOLDER / name, save_all=True, append_images=rest, duration=durations, loop=0)


def main() -> None:
    painter.load_fonts()
    with stage.scratch_home() as home:
        for name, preset in presets.every().items():
            save_picture(gallery.picture(preset), f"{name}.png")
        animation.furnish(home)
        frames = asyncio.run(animation.frames())
        for name, image in asyncio.run(screens.pictures(home)).items():
            save_picture(image, name)
    save_picture(animation.without_caption(frames[0][0]), "first-screen.png")
    save_animation(frames, "app.gif")


if __name__ == "__main__":
    main()
