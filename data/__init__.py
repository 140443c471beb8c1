"""Files that ship with Barsmith. SOURCES.md gives the origin, terms and build command of each."""

from pathlib import Path

DATA = Path(__file__).parent


def read_list(name: str) -> list[str]:
    """The entries of a one-a-line file, without blank lines and `#` comments."""
    lines = (DATA / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
