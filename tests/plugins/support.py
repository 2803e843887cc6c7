import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "plugins.md").read_text("utf-8")
BUNDLED = ["accordion", "satori", "klondike", "freecell", "spider", "yukon", "pyramid", "tripeaks"]


def printed_files():
    """Each file that plugins.md prints, by the name above it."""
    return dict(re.findall(r"^`(\S+)`:\n```\w+\n(.*?)^```", GUIDE, re.DOTALL | re.MULTILINE))


def install(folder, name, module, source=None):
    """Lays out a distribution as an installer would. Put `folder` on the path to find it."""
    about = folder / f"{module}-1.0.dist-info"
    about.mkdir(parents=True)
    (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {module}\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text(f"[parlour]\n{name} = {module}\n")
    if source is not None:
        (folder / f"{module}.py").write_text(source, "utf-8")
