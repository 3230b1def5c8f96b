"""Writes tests/data/pytorch-updates.json: ten DDPG updates, and ten of TD3, made by PyTorch."""

import copy
import json
from pathlib import Path
from typing import Any

import torch
from torch import nn

GAMMA, TAU, ACTOR_LR, CRITIC_LR = 0.9, 0.1, 0.01, 0.02


def network(inputs: int, outputs: int) -> nn.Sequential:
    layers = [nn.Linear(inputs, 9), nn.ReLU6(), nn.Linear(9, 5), nn.ReLU(), nn.Linear(5, outputs)]
    return nn.Sequential(*layers)


def numbers(tensor: torch.Tensor) -> list[float]:
    return [float(f"{value:.9g}") for value in tensor.flatten().tolist()]


def flat(module: nn.Module) -> list[float]:
    """In our order: weights[input][output], then the bias."""
    return [value for parameter in module.parameters() for value in numbers(parameter.t())]


def case(critic_count: int, actor_delay: int, decay: float) -> dict[str, Any]:
    actor = network(3, 2).append(nn.Tanh())
    critics = nn.ModuleList(network(5, 1) for _ in range(critic_count))
    online = nn.ModuleList([actor, *critics])
    targets = copy.deepcopy(online)
    actor_adam = torch.optim.AdamW(actor.parameters(), ACTOR_LR, weight_decay=decay)
    critic_adam = torch.optim.Adam(critics.parameters(), CRITIC_LR)
    start, batches = [flat(module) for module in online], []
    for update in range(1, 11):
        # States this large reach the ceiling of relu6.
        rows = torch.cat([torch.randn(6, 6) * 6, torch.rand(6, 3) * 2 - 1], 1).round(decimals=2)
        state, after, action, reward = rows.split([3, 3, 2, 1], 1)
        terminal = torch.rand(6, 1) < 0.3
        batches.append({"rows": numbers(rows), "terminal": terminal.flatten().tolist()})
        with torch.no_grad():
            pair = torch.cat([after, targets[0](after)], 1)
            next_q = torch.stack([target(pair) for target in targets[1:]]).amin(0)
            y = reward + GAMMA * ~terminal * next_q
        critic_adam.zero_grad()
        for critic in critics:
            nn.functional.mse_loss(critic(torch.cat([state, action], 1)), y).backward()
        critic_adam.step()
        if update % actor_delay == 0:
            actor_adam.zero_grad()
            (-critics[0](torch.cat([state, actor(state)], 1)).mean()).backward()
            actor_adam.step()
            for target, source in zip(targets.parameters(), online.parameters(), strict=True):
                target.data.lerp_(source.data, TAU)
    settings = {"gamma": GAMMA, "tau": TAU, "actor_lr": ACTOR_LR, "critic_lr": CRITIC_LR}
    return {
        "settings": settings | {"actor_delay": actor_delay, "actor_weight_decay": decay},
        "start": start,
        "batches": batches,
        "online": [flat(module) for module in online],
        "targets": [flat(module) for module in targets],
    }


torch.manual_seed(0)
fixture = {"pytorch": torch.__version__, "cases": [case(1, 1, 0), case(2, 2, 0.3)]}
Path("tests/data/pytorch-updates.json").write_text(json.dumps(fixture, separators=(",", ":")))
