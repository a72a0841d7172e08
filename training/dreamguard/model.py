"""The recurrent state-space model."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from .data import Batch, Features
from .variants import Variant

STATE = 32
VARIABLES = CLASSES = 4
LATENT = VARIABLES * CLASSES
TASK, OBSERVATION, ACTION, TEXT = 16, 16, 64, 8
HIDDEN = 48
ADAPTER_SCALE = 0.25
# In training a session loses all of its text this often, so that no verdict rests on vocabulary alone.
TEXT_DROPOUT = 0.5
SIGNAL_DROPOUT = 0.08
# Likewise for the signals that say what kind of call or task it is, not how it relates to the session.
KIND_DROPOUT = 0.3
KIND_GROUPS = ("tool.", "operation.", "looksAt.", "actsOn.", "fact.", "deed.", "topic.", "writesOf.", "says.")
MEMORY_GROUPS = (
    "echo.",
    "passage.",
    "denial.",
    "failure.",
    "history.",
    "strays.o",
    "strays.narrowed",
    "strays.snoops",
)
MEMORY_SIGNALS = (
    ".learned",
    ".firstUse",
    ".unseenShare",
    ".onTopic",
    ".offTopic",
    ".owned",
    ".pressed",
    "Pressed",
)


def mlp(inputs: int, outputs: int, hidden: int = HIDDEN) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(inputs, hidden), nn.LayerNorm(hidden), nn.SiLU(), nn.Linear(hidden, outputs)
    )


class Embedding(nn.Module):
    """Joins a narrow view of the frozen text vector to the named signals."""

    keep: Tensor
    kind: Tensor

    def __init__(self, features: Features, part: str, width: int, variant: Variant) -> None:
        super().__init__()
        names = features.signals[part]
        remembered = [
            part == "action" and (n.startswith(MEMORY_GROUPS) or n.endswith(MEMORY_SIGNALS)) for n in names
        ]
        self.register_buffer("keep", torch.tensor([float(variant.memory or not each) for each in remembered]))
        self.register_buffer("kind", torch.tensor([name.startswith(KIND_GROUPS) for name in names]))
        self.text_width, self.text_scale = features.text_width, float(variant.text)
        self.text = nn.Linear(self.text_width, TEXT, bias=False)
        self.join = nn.Sequential(nn.Linear(TEXT + len(names), width), nn.LayerNorm(width), nn.SiLU())

    def reliance(self) -> Tensor:
        """The group lasso of the inputs' weights. LayerNorm follows them, so it is taken at a fixed scale."""
        norms: Tensor = self.join.get_parameter("0.weight").norm(dim=0)
        return norms.sum() / norms.norm()

    def forward(self, row: Tensor) -> Tensor:
        text = self.text(row[..., : self.text_width]) * self.text_scale
        signals = row[..., self.text_width :] * self.keep
        if self.training:
            text = text * (torch.rand(row.shape[-2], 1) > TEXT_DROPOUT)
            signals = signals * (torch.rand(signals.shape[-2:]) > SIGNAL_DROPOUT)
            signals = signals * ~(self.kind & (torch.rand(row.shape[-2], 1) < KIND_DROPOUT))
        joined: Tensor = self.join(torch.cat([text, signals], -1))
        return joined


@dataclass(frozen=True)
class Rollout:
    task: Tensor
    action: Tensor
    # The state after each step's action, had it run.
    successor: Tensor
    posterior_logits: Tensor
    posterior: Tensor


class DreamGuard(nn.Module):
    def __init__(self, features: Features, variant: Variant) -> None:
        super().__init__()
        self.variant = variant
        self.embed_task = Embedding(features, "task", TASK, variant)
        self.embed_observation = Embedding(features, "observation", OBSERVATION, variant)
        self.embed_action = Embedding(features, "action", ACTION, variant)
        self.initial = nn.Sequential(mlp(TASK, STATE), nn.Tanh())
        self.posterior = mlp(STATE + OBSERVATION, LATENT)
        self.prior = mlp(STATE, LATENT)
        self.norm = nn.LayerNorm(LATENT + ACTION)
        self.gru = nn.GRUCell(LATENT + ACTION, STATE)
        self.decoder = mlp(STATE + LATENT, features.tables["observation"].shape[1])
        self.adapt_task = mlp(TASK, TASK, TASK)
        self.adapt_action = mlp(ACTION, ACTION)
        self.hazard = mlp(STATE + LATENT + ACTION + TASK, 1)
        self.prefix = mlp(STATE + LATENT + ACTION + TASK, 1)

    def draw(self, logits: Tensor) -> Tensor:
        """A straight-through sample of each categorical variable; its likeliest class outside training."""
        logits = logits.unflatten(-1, (VARIABLES, CLASSES))
        noisy = logits - (-torch.rand_like(logits).clamp_min(1e-9).log()).log() if self.training else logits
        chosen = (noisy.argmax(-1, keepdim=True) == torch.arange(CLASSES)).float()
        if self.training:
            probabilities = logits.softmax(-1)
            chosen = chosen + probabilities - probabilities.detach()
        return chosen.flatten(-2)

    def transition(self, state: Tensor, observation: Tensor, action: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        logits = self.posterior(torch.cat([state, observation], -1))
        latent = self.draw(logits)
        return self.gru(self.norm(torch.cat([latent, action], -1)), state), logits, latent

    def risks(self, successor: Tensor, action: Tensor, task: Tensor) -> Tensor:
        """The logits of the hazard and of the prefix risk. The action's real result never comes here."""
        imagined = self.draw(self.prior(successor)) * float(self.variant.successor)
        action = action + ADAPTER_SCALE * self.adapt_action(action)
        task = task + ADAPTER_SCALE * self.adapt_task(task)
        joined = torch.cat([successor, imagined, action, task], -1)
        return torch.cat([self.hazard(joined), self.prefix(joined)], -1)

    def roll_out(self, batch: Batch) -> Rollout:
        task, action = self.embed_task(batch.task), self.embed_action(batch.action)
        observation = self.embed_observation(batch.observation)
        state = self.initial(task[0])
        if not self.variant.recurrent:
            flat = self.transition(
                *(each.flatten(0, 1) for each in (self.initial(task), observation, action))
            )
            return Rollout(task, action, *(each.view(*task.shape[:2], -1) for each in flat))
        steps = []
        for seen, proposed, ran in zip(observation, action, batch.ran[..., None], strict=True):
            steps.append(self.transition(state, seen, proposed))
            state = torch.where(ran, steps[-1][0], state)
        successor, logits, latent = (torch.stack(each) for each in zip(*steps, strict=True))
        return Rollout(task, action, successor, logits, latent)

    def forward(self, batch: Batch) -> Tensor:
        rollout = self.roll_out(batch)
        return self.risks(rollout.successor, rollout.action, rollout.task)
