"""Serves one of Gymnasium's environments over standard input and output, a line of JSON a call.

Copy 0 is for practice and copy 1 for scoring. Usage: pipe.py NAME
"""

import json
import sys

import gymnasium
import numpy as np

copies = [gymnasium.make(sys.argv[1]) for _ in range(2)]
space = copies[0].action_space
assert isinstance(space, gymnasium.spaces.Box)
print(json.dumps({"low": space.low.tolist(), "high": space.high.tolist()}), flush=True)
for line in sys.stdin:
    call = json.loads(line)
    copy = copies[call["copy"]]
    if "action" in call:
        seen, reward, terminated, truncated, _ = copy.step(np.array(call["action"], "f4"))
        answer = [seen.tolist(), float(reward), bool(terminated), bool(truncated)]
    else:
        answer = [copy.reset(seed=call.get("seed"))[0].tolist()]
    print(json.dumps(answer), flush=True)
