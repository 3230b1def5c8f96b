import functools
import json
import re
import subprocess
from pathlib import Path

import gymnasium
import numpy as np
import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
COMPILERS = {"c": ["gcc", "-std=c99", "-pedantic"], "c++": ["g++", "-std=c++11"]}
POLICIES = {
    "arm-anywhere": "--preset fast",
    "arm-hard": "--preset tutorial --steps 12000",
    "arm-easy": "--steps 10000",
    "push": "--preset fast --steps 8000",
    "pick-place": "--steps 12000",
    "throw": "--steps 30000",
    "reacher": "--preset fast --steps 15000",
    "servo-arm": "--set links=90,70,50 --set joint_min=-90,-70,-80",
    "pendulum": "--preset fast",
    "mountain-car": "--preset fast",
}


def ddpg_arm(*arguments):
    command = [ROOT / "target/release/ddpg-arm", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True)


class Policy:
    def __init__(self, task, folder, flags):
        self.task, self.folder, self.path = task, folder, folder / "policy.json"
        ddpg_arm("train", "--task", task, "--out", self.path, *flags.split())
        self.file = json.loads(self.path.read_text())

    def export(self, kind, name):
        note = ddpg_arm("export", self.path, "--to", kind, "--out", self.folder / name).stderr
        assert ("will not drive servos" in note) == (
            self.task not in ["servo-arm", "custom", *GYMNASIUM]
        )
        return self.folder / name

    def build(self, source, language, *flags):
        """Compiles a program of this folder against the exported header."""
        self.export("c", "policy.h")
        program = self.folder / "program"
        strict = ["-O2", "-Wall", "-Wextra", "-Werror", f"-I{self.folder}", *flags, "-x", language]
        subprocess.run(
            [*COMPILERS[language], *strict, HERE / source, "-o", program, "-lm"], check=True
        )
        return program

    def documented_act(self):
        """Runs the very lines that the docs give."""
        lines = re.search(r"```python\n(.*?)```", (ROOT / "docs/export.md").read_text(), re.S)[1]
        names = {}
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(self.folder)
            exec(lines, names)
        return names["act"]

    def our_actions(self, observations):
        """As the shipped wasm module computes them."""
        command = ["node", ROOT / "tests/python/act.js", self.path]
        given = json.dumps(observations.tolist())
        return np.array(json.loads(subprocess.check_output(command, input=given, text=True)))

    def observations(self):
        """1,000 from all over the task's own range."""
        random = np.random.default_rng(0)
        if self.task in GYMNASIUM:
            space = gymnasium.make(GYMNASIUM[self.task]).observation_space
            return random.uniform(space.low, space.high, (1000, *space.shape)).astype("f4")
        played = np.array([vector["observation"] for vector in self.file["test_vectors"]])
        near = played[random.integers(len(played), size=1000)]
        spread = random.uniform(0, 0.3, (1000, 1))
        return (near + spread * random.normal(size=near.shape)).astype("f4")


GYMNASIUM = {"pendulum": "Pendulum-v1", "mountain-car": "MountainCarContinuous-v0"}


@pytest.fixture(scope="session")
def policies(tmp_path_factory):
    return {
        task: Policy(task, tmp_path_factory.mktemp(task), flags) for task, flags in POLICIES.items()
    }


class Arm(Policy):
    """A servo-arm policy, and its geometry worked out apart from ours."""

    def __init__(self, folder, settings):
        flags = "".join(f" --set {pair}" for pair in f"score_every=1e9 {settings}".split())
        super().__init__("servo-arm", folder, flags)
        given = self.file["task"]["params"]
        self.lengths = np.array(given["links"])
        self.low, self.high = (
            np.broadcast_to(given[key], self.lengths.shape) for key in ["joint_min", "joint_max"]
        )
        self.tolerance = given["tolerance"] or 0.075 * self.lengths.sum()

    def poses(self, count, seed):
        return np.random.default_rng(seed).uniform(self.low, self.high, (count, len(self.low)))

    def tip(self, degrees):
        headings = np.radians(np.cumsum(degrees, -1))
        return np.stack([-np.sin(headings) @ self.lengths, np.cos(headings) @ self.lengths], -1)


@pytest.fixture(scope="session")
def arm_with(tmp_path_factory):
    return functools.cache(lambda settings: Arm(tmp_path_factory.mktemp("arm"), settings))
