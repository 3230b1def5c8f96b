"""DDPG updates a second in PyTorch on one thread. Arguments: hidden widths, batch size."""

import copy
import sys
import time
from itertools import pairwise

import torch
from torch import nn


def network(widths: list[int]) -> nn.Sequential:
    layers = [part for pair in pairwise(widths) for part in (nn.Linear(*pair), nn.ReLU6())]
    return nn.Sequential(*layers[:-1])


def main() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    hidden, size = [int(width) for width in sys.argv[1].split(",")], int(sys.argv[2])
    actor, critic = network([7, *hidden, 2]).append(nn.Tanh()), network([9, *hidden, 1])
    target_actor, target_critic = copy.deepcopy(actor), copy.deepcopy(critic)
    actor_weights, critic_weights = list(actor.parameters()), list(critic.parameters())
    targets = [*target_actor.parameters(), *target_critic.parameters()]
    actor_adam = torch.optim.Adam(actor_weights, 1e-4, fused=True)
    critic_adam = torch.optim.Adam(critic_weights, 1e-4, fused=True)
    replay = torch.rand(5000, 17) * 2 - 1

    def update() -> None:
        state, action, reward, after = replay[torch.randint(5000, (size,))].split([7, 2, 1, 7], 1)
        with torch.no_grad():
            y = reward + 0.9 * target_critic(torch.cat([after, target_actor(after)], 1))
        critic_adam.zero_grad()
        nn.functional.mse_loss(critic(torch.cat([state, action], 1)), y).backward()
        critic_adam.step()
        actor_adam.zero_grad()
        (-critic(torch.cat([state, actor(state)], 1)).mean()).backward(inputs=actor_weights)
        actor_adam.step()
        with torch.no_grad():
            torch._foreach_lerp_(targets, actor_weights + critic_weights, 0.001)

    for _ in range(20):
        update()
    began, count = time.perf_counter(), 0
    while time.perf_counter() - began < 1:
        update()
        count += 1
    print(count / (time.perf_counter() - began))


if __name__ == "__main__":
    main()
