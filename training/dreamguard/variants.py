"""The shipped model, and the models that the evaluation sets beside it."""

import json
from dataclasses import dataclass

from . import WORK


@dataclass(frozen=True)
class Variant:
    encoder: str = "static"
    text: bool = True
    recurrent: bool = True
    # The features that compare a call with earlier results, calls and denials.
    memory: bool = True
    successor: bool = True
    world_epochs: int = 1
    risk_epochs: int = 6
    # Without stage 2 only the heads learn, on the frozen world model.
    tunes_world: bool = True
    without_fold: int | None = None
    without_set: str | None = None


VARIANTS = {
    name: Variant(**settings)
    for name, settings in json.loads((WORK.parent / "variants.json").read_text()).items()
}
