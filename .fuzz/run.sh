#!/usr/bin/env bash
# Fuzzes each reader for this many seconds, starting from good files.
set -euo pipefail
cd "$(dirname "$0")"
mkdir -p corpus/{policy,checkpoint,link}
cp ../tests/data/policy-v1.json corpus/policy
cp ../tests/data/checkpoint-v1.json corpus/checkpoint
printf %s 'task=servo-arm&links=50,40,30&joint_min=-30&seed=7&mirror=on&changes=5:tau:0.1,9:gamma:.5&release=1' >corpus/link/run
printf %s 'preset=fast&hidden=[8,8]&plan={"settings":{"steps":9},"seeds":2,"variants":[{"name":"a","settings":{"tau":1}}]}' >corpus/link/plan
for reader in policy checkpoint link; do
  # Sanitizers need a nightly compiler.
  cargo fuzz run --fuzz-dir . --sanitizer none "$reader" -- -max_total_time="$1" -timeout=10 -max_len=40000 2>&1 | tail -n 3
done
