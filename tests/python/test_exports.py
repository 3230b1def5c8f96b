import json
import subprocess
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
from conftest import POLICIES, ROOT, ddpg_arm

HERE = Path(__file__).parent
COMPILERS = {"c": ["gcc", "-std=c99", "-pedantic"], "c++": ["g++", "-std=c++11"]}


def build(policy, source, language, *flags):
    policy.export("c", "policy.h")
    program = policy.folder / "program"
    strict = ["-O2", "-Wall", "-Wextra", "-Werror", f"-I{policy.folder}", *flags, "-x", language]
    subprocess.run([*COMPILERS[language], *strict, source, "-o", program, "-lm"], check=True)
    return program


@pytest.mark.parametrize("task", POLICIES)
def test_numpy_onnxruntime_and_c_reproduce_our_actions(policies, task):
    policy = policies[task]
    observations = policy.observations()
    ours = policy.our_actions(observations)
    assert ours.std() > 0.1

    model = policy.export("onnx", "policy.onnx")
    onnx.checker.check_model(model, full_check=True)
    runtime = onnxruntime.InferenceSession(model)
    printed = subprocess.check_output(
        build(policy, HERE / "act.c", "c"), input=observations.tobytes()
    )
    theirs = {
        "numpy": policy.documented_act()(observations),
        "onnx": runtime.run(["action"], {"observation": observations})[0],
        "onnx, one row": np.vstack(
            [runtime.run(None, {"observation": [x]})[0] for x in observations]
        ),
        "c": np.frombuffer(printed, "f4").reshape(ours.shape),
    }
    errors = {name: np.abs(actions - ours).max() for name, actions in theirs.items()}
    assert max(errors.values()) <= 1e-5, errors


@pytest.mark.parametrize("language", COMPILERS)
def test_the_step_function_reaches_blocks_with_a_servo_that_lags_and_rounds(policies, language):
    program = build(policies["servo-arm"], HERE / "closed_loop.c", language)
    assert int(subprocess.check_output(program)) >= 190


def test_the_self_test_notices_damage(policies):
    policy = policies["pendulum"]
    header = policy.export("c", "damaged.h")
    header.write_text(header.read_text().replace("sum += DDPG_ARM_READ(bias[o]);", "(void)bias;"))
    program = build(policy, HERE / "act.c", "c", "-include", header)
    assert subprocess.run(program, input=b"").returncode == 1


def test_the_arduino_sketch_compiles_and_moves_its_servos(policies, tmp_path):
    sketch = tmp_path / "sketch.ino"
    sketch.write_text((ROOT / "examples/servo_arm/servo_arm.ino").read_text())
    program = build(policies["servo-arm"], sketch, "c++", f"-I{HERE / 'arduino'}")
    degrees = np.array(subprocess.check_output(program).split(), float)
    headings = np.radians(np.cumsum(degrees - 90))
    tip = [90, 70, 50] @ np.c_[-np.sin(headings), np.cos(headings)]
    assert np.hypot(*(tip - [60, 160])) < 15.75


def test_files_rewritten_by_python_read_the_same(policies, tmp_path):
    checkpoint = tmp_path / "run.json"
    ddpg_arm("train", "--steps", 1100, "--checkpoint", checkpoint, "--out", tmp_path / "p.json")
    for path in [policies["servo-arm"].path, checkpoint]:
        rewritten = json.dumps(json.loads(path.read_text()), indent=4, sort_keys=True)
        (tmp_path / "again.json").write_text(rewritten, encoding="utf-16", newline="\r\n")
        scores = [
            ddpg_arm("eval", file, "--json").stdout for file in [path, tmp_path / "again.json"]
        ]
        assert scores[0] == scores[1]
