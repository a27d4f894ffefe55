"""The build backend of the repository's root: Hatchling, run in the folder of the Python package."""

import os
from pathlib import Path

from hatchling.build import build_editable, build_wheel, get_requires_for_build_editable, get_requires_for_build_wheel

__all__ = ["build_editable", "build_wheel", "get_requires_for_build_editable", "get_requires_for_build_wheel"]

os.chdir(Path(__file__).parents[1])
