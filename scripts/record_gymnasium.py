"""Writes tests/data/gymnasium-traces.json: steps of the real Gymnasium environments."""

import json
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np


def trace(name: str, seed: int, pumping: float) -> list[dict[str, Any]]:
    """Pushes with the motion, which meets the speed limits, the wall and the flag."""
    environment: Any = gymnasium.make(name)
    random, steps = np.random.default_rng(seed), []
    environment.reset(seed=seed)
    for _ in range(170):
        state = [float(value) for value in environment.unwrapped.state]
        push = pumping * np.sign(state[1]) + random.uniform(-1.3, 1.3) * (1 - pumping / 2)
        action = np.float32(round(push * environment.action_space.high[0], 3))
        observation, reward, terminal, _, _ = environment.step(np.array([action]))
        numbers = {"state": state, "action": action, "observation": observation, "reward": reward}
        rounded = {key: np.round(np.float64(value), 8).tolist() for key, value in numbers.items()}
        steps.append(rounded | {"terminal": terminal})
        if terminal:
            break
    return steps


NAMES = {"pendulum": "Pendulum-v1", "mountain-car": "MountainCarContinuous-v0"}
traces = {task: [trace(name, 1, 0), trace(name, 2, 1.2)] for task, name in NAMES.items()}
fixture = {"gymnasium": gymnasium.__version__, **traces}
Path("tests/data/gymnasium-traces.json").write_text(json.dumps(fixture, separators=(",", ":")))
