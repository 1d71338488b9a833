"""Copies the Markdown and PNG files of experiments to a folder, small enough for git."""

import shutil
import sys
from pathlib import Path

from PIL import Image

if __name__ == "__main__":
    source, target = map(Path, sys.argv[1:])
    for experiment in sorted(source.iterdir()):
        shutil.rmtree(target / experiment.name, ignore_errors=True)
        for file in (*experiment.glob("*.md"), *experiment.glob("*/*.md"), *experiment.glob("*/*.png")):
            copy = target / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            if file.suffix == ".md":
                shutil.copyfile(file, copy)
            else:
                Image.open(file).convert("RGB").quantize(64, Image.Quantize.FASTOCTREE).save(
                    copy, optimize=True
                )
