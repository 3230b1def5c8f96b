import json
import re
import subprocess

import numpy as np
import onnxruntime
import pytest
from conftest import ROOT, Policy, ddpg_arm

EXAMPLE = re.search(r"```js\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S)[1]
SEEDED = "let luck = 1; Math.random = () => (luck = (luck * 48271) % 2147483647) / 2147483647;\n"


def run(folder, *command):
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    version = ddpg_arm("--version").stdout.split()[-1]
    run(folder, "npm", "install", "--offline", ROOT / f"target/ddpg-arm-{version}.tgz")
    return folder


class Drone(Policy):
    """What the docs' first example learns."""

    def __init__(self, folder):
        (folder / "first.mjs").write_text(SEEDED + EXAMPLE)
        self.printed = run(folder, "node", "first.mjs")
        self.task, self.folder, self.path = "custom", folder, folder / "policy.json"
        self.file = json.loads(self.path.read_text())


@pytest.fixture(scope="module")
def drone(installed):
    return Drone(installed)


def test_the_docs_first_example_is_the_drone_and_learns_to_fly(drone):
    assert float(re.search(r"[\d.]+", drone.printed)[0]) < 40
    page = [line.strip() for line in (ROOT / "examples/drone.html").read_text().splitlines()]
    game = EXAMPLE[EXAMPLE.index("// The game") : EXAMPLE.index("await init")].splitlines()
    assert len(game) > 10 and all(line.strip() in page for line in game)


def test_numpy_onnxruntime_and_c_take_its_policy_as_it_is(drone):
    observations = drone.observations()
    ours = drone.our_actions(observations)
    runtime = onnxruntime.InferenceSession(drone.export("onnx", "policy.onnx"))
    printed = subprocess.check_output(drone.build("act.c", "c"), input=observations.tobytes())
    assert ours.std() > 0.01
    for theirs in [
        drone.documented_act()(observations),
        runtime.run(["action"], {"observation": observations})[0],
        np.frombuffer(printed, "f4").reshape(ours.shape),
    ]:
        assert np.abs(theirs - ours).max() <= 1e-5
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        ddpg_arm("eval", drone.path)
    assert "not be played or scored" in refusal.value.stderr


def test_it_has_types_and_survives_a_bundler(installed, tmp_path):
    (installed / "typed.mts").write_text(
        'import init, { Agent } from "ddpg-arm";\n'
        "await init();\n"
        "const agent = new Agent({ observations: 1, actions: { low: [2], high: [4] }, tau: 1 });\n"
        "// @ts-expect-error\n"
        "const forgetful = () => agent.learn([0], [3], 0, [0], false);\n"
        "console.log(agent.act([0])[0]);\n"
    )
    tools = ROOT / "node_modules/.bin"
    strict = ["--noEmit", "--strict", "--module", "nodenext", "--target", "esnext"]
    run(installed, tools / "tsc", *strict, "typed.mts")
    bundle = f"--outfile={tmp_path}/bundle.mjs"
    run(installed, tools / "esbuild", "typed.mts", "--bundle", "--format=esm", bundle)
    assert float(run(tmp_path, "node", "bundle.mjs")) == 3
