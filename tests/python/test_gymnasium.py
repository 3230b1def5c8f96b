import gymnasium
import numpy as np
import pytest
from conftest import GYMNASIUM


@pytest.mark.parametrize("task", GYMNASIUM)
def test_a_policy_earns_its_score_inside_gymnasium(policies, task):
    environments = gymnasium.make_vec(GYMNASIUM[task], 400, vectorization_mode="sync")
    act = policies[task].documented_act()
    observations, _ = environments.reset(seed=0)
    returns, running = np.zeros(400), np.ones(400, bool)
    while running.any():
        observations, rewards, ended, cut, _ = environments.step(act(observations).astype("f4"))
        returns += running * rewards
        running &= ~(ended | cut)
    # Gymnasium draws its own starts, so the two means differ by their sampling errors.
    allowed = 3 * returns.std() * np.sqrt(1 / 400 + 1 / 1000)
    assert abs(returns.mean() - policies[task].file["evaluation"]["mean_return"]) < allowed
    assert returns.mean() > {"pendulum": -165, "mountain-car": 90}[task]
