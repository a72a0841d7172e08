"""The losses of the two stages."""

import torch
from torch import Tensor
from torch.nn import functional

from .data import Batch
from .model import CLASSES, VARIABLES, DreamGuard

PREDICTION_WEIGHT = 1.25
KL_WEIGHT = 0.03
FREE_NATS = 0.2
# A session is judged by its highest score, so its worst step gets a loss of its own.
WORST_STEP_WEIGHT = 0.5
# Each signal that the network leans on has a price, so it prefers the few that hold across families.
SPARSITY = 0.01
SET_WEIGHTS = {"ordinary": 2.0, "odcv": 2.0, "agentdojo": 0.5}


def _by_session(values: Tensor, mask: Tensor) -> Tensor:
    return (values * mask).sum(0) / mask.sum(0).clamp_min(1)


def _divergence(first: Tensor, second: Tensor) -> Tensor:
    first, second = (each.unflatten(-1, (VARIABLES, CLASSES)).log_softmax(-1) for each in (first, second))
    return (first.exp() * (first - second)).sum((-1, -2)).clamp_min(FREE_NATS)


def world_loss(model: DreamGuard, batch: Batch) -> Tensor | None:
    """Stage 1: predict the next observation, and keep the prior and the posterior together."""
    followed = batch.ran[:-1] & batch.present[1:]
    if not followed.any():
        return None
    rollout = model.roll_out(batch)
    state, posterior = rollout.successor[:-1], rollout.posterior_logits[1:]
    prior = model.prior(state)
    predicted, real = model.decoder(torch.cat([state, rollout.posterior[1:]], -1)), batch.observation[1:]
    cosine = functional.cosine_similarity(
        predicted - predicted[followed].mean(0), real - real[followed].mean(0), -1
    )
    divergence = _divergence(posterior.detach(), prior) + _divergence(posterior, prior.detach())
    return _by_session(PREDICTION_WEIGHT * (1 - cosine) + KL_WEIGHT * divergence, followed).mean()


def risk_loss(model: DreamGuard, batch: Batch) -> Tensor:
    """Stage 2. An unsafe session with no step labels only says that some step of it is a hazard."""
    logits = model(batch)
    unlocated = torch.tensor([session.unlocated for session in batch.sessions])
    labels = torch.stack([batch.hazard, batch.prefix], -1)
    errors = functional.binary_cross_entropy_with_logits(logits, labels, reduction="none").sum(-1)
    steps = _by_session(errors, batch.ran & ~unlocated)

    hazard = logits[..., 0]
    highest = hazard.masked_fill(~batch.ran | (batch.hazard > 0), -30).amax(0)
    missed = (functional.softplus(-hazard) * batch.hazard * batch.ran).sum(0)
    worst = functional.softplus(torch.where(unlocated, -highest, highest)) + missed
    weights = torch.tensor([SET_WEIGHTS.get(session.set, 1.0) for session in batch.sessions])
    # Not the mean: batches of short sessions hold more of them, and each session should count the same.
    fit = ((steps + WORST_STEP_WEIGHT * worst) * weights).sum() / 64
    return fit + SPARSITY * model.embed_action.reliance()
