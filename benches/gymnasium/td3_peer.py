"""Stable-Baselines3's TD3 on its defaults, put through the same trial as in ours.js."""

import json
import sys
import time

import gymnasium
import torch
from stable_baselines3 import TD3

torch.set_num_threads(1)
trial = json.loads(sys.argv[1])
model = TD3("MlpPolicy", trial["name"], seed=trial["seed"], device="cpu")
scored = gymnasium.make(trial["name"])


def play(seed: int) -> float:
    seen, total, is_over = scored.reset(seed=seed)[0], 0.0, False
    while not is_over:
        action = model.predict(seen, deterministic=True)[0]
        seen, reward, terminated, truncated, _ = scored.step(action)
        total, is_over = total + float(reward), terminated or truncated
    return total


outcome = {"seconds": 0.0, "score": -1e9}
while model.num_timesteps < trial["budget"] and outcome["score"] < trial["mark"]:
    began = time.perf_counter()
    model.learn(trial["every"], reset_num_timesteps=False)
    outcome["seconds"] += time.perf_counter() - began
    outcome["score"] = sum(map(play, range(trial["episodes"]))) / trial["episodes"]
if outcome["score"] >= trial["mark"]:
    outcome["steps"] = model.num_timesteps
print(json.dumps(outcome))
