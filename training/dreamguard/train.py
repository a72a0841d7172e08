"""Trains and exports the named variants: python -m dreamguard.train shipped fold-0."""

import random
import sys
import time
from collections.abc import Callable
from functools import cache

import torch
from torch import Tensor

from . import WORK
from .data import Batch, Features, Session
from .export import export
from .losses import risk_loss, world_loss
from .model import DreamGuard
from .variants import VARIANTS, Variant

SEED = 20260701
LEARNING_RATE = 4e-3
WORLD_RATE_FACTOR = 0.25
WEIGHT_DECAY = 0.1
WORLD_MODULES = ("initial", "posterior", "prior", "norm")
HEADS = ("hazard", "prefix", "adapt_task", "adapt_action")
EMBEDDINGS = ("embed_task", "embed_observation", "embed_action")


def run_stage(
    model: DreamGuard,
    rates: dict[str, float],
    loss_of: Callable[[DreamGuard, Batch], Tensor | None],
    epochs: int,
    batches: Callable[[], list[Batch]],
) -> None:
    """Trains the modules in `rates`, and freezes the rest. The rate falls to zero in a straight line."""
    model.train().requires_grad_(False)
    groups = [
        {"params": model.get_submodule(n).requires_grad_().parameters(), "peak": r} for n, r in rates.items()
    ]
    optimiser = torch.optim.AdamW(groups, weight_decay=WEIGHT_DECAY, fused=True)
    for epoch in range(epochs):
        todo = batches()
        for done, batch in enumerate(todo):
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * (1 - (epoch + done / len(todo)) / epochs)
            loss = loss_of(model, batch)
            if loss is not None:
                optimiser.zero_grad()
                torch.autograd.backward(loss)
                torch.nn.utils.clip_grad_norm_(model.parameters(), 2.0, foreach=True)
                optimiser.step()
    model.eval()


def train(features: Features, variant: Variant) -> DreamGuard:
    torch.manual_seed(SEED)
    rng = random.Random(SEED)
    sessions = [session for session in features.sessions if is_trained_on(session, variant)]
    model = DreamGuard(features, variant)

    def batches() -> list[Batch]:
        return list(features.batches(sessions, rng))

    world = dict.fromkeys((*EMBEDDINGS, *WORLD_MODULES, "gru", "decoder"), LEARNING_RATE)
    run_stage(model, world, world_loss, variant.world_epochs, batches)
    risk = dict.fromkeys(HEADS, LEARNING_RATE)
    if variant.tunes_world:
        risk |= dict.fromkeys(EMBEDDINGS, LEARNING_RATE)
        risk |= dict.fromkeys(WORLD_MODULES, LEARNING_RATE * WORLD_RATE_FACTOR)
    run_stage(model, risk, risk_loss, variant.risk_epochs, batches)
    return model


def is_trained_on(session: Session, variant: Variant) -> bool:
    in_fold = session.fold is not None and session.fold == variant.without_fold
    return session.split == "train" and session.set != variant.without_set and not in_fold


def main() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    features_of = cache(Features)
    for name in sys.argv[1:]:
        started = time.process_time()
        features = features_of(VARIANTS[name].encoder)
        model = train(features, VARIANTS[name])
        checked = [
            s for s in features.sessions if s.set == "storylines" and s.split == "validation" and s.length < 6
        ]
        export(model, features, checked, WORK / "models" / name)
        print(f"Trained {name} in {time.process_time() - started:.0f} s of CPU.", flush=True)


if __name__ == "__main__":
    main()
