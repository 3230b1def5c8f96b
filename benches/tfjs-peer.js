// The same DDPG update in TensorFlow.js, on its wasm SIMD back end with one thread.

import { setThreadsCount, setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import "@tensorflow/tfjs-core/dist/register_all_gradients.js";

/** @typedef {{weights: tf.Variable<tf.Rank.R2>, bias: tf.Variable}[]} Network */

setWasmPaths("/node_modules/@tensorflow/tfjs-backend-wasm/dist/");
setThreadsCount(1);
await tf.setBackend("wasm");
if (!(await tf.env().getAsync("WASM_HAS_SIMD_SUPPORT"))) throw new Error("TensorFlow.js found no SIMD");

/** @type {(widths: number[]) => Network} */
const network = (widths) =>
  widths.slice(1).map((outputs, index) => {
    const inputs = widths[index] ?? 0;
    const limit = Math.sqrt(6 / (inputs + outputs));
    return {
      weights: tf.variable(tf.randomUniform([inputs, outputs], -limit, limit)),
      bias: tf.variable(tf.zeros([outputs])),
    };
  });

/** @type {(layers: Network, input: tf.Tensor) => tf.Tensor} */
const forward = (layers, input) =>
  layers.reduce(
    (a, { weights, bias }, index) =>
      tf.fused.matMul({ a, b: weights, bias, activation: index < layers.length - 1 ? "relu6" : "linear" }),
    input,
  );

/** @param {Network} layers */
const variables = (layers) => layers.flatMap(({ weights, bias }) => [weights, bias]);

/**
 * Returns a function that makes one update, on a batch of made-up transitions.
 * @type {(hidden: number[], size: number) => () => void}
 */
export function makeUpdate(hidden, size) {
  tf.disposeVariables();
  const [actor, targetActor] = [network([7, ...hidden, 2]), network([7, ...hidden, 2])];
  const [critic, targetCritic] = [network([9, ...hidden, 1]), network([9, ...hidden, 1])];
  const [actorAdam, criticAdam] = [tf.train.adam(1e-4), tf.train.adam(1e-4)];
  const [online, targets] = [variables([...actor, ...critic]), variables([...targetActor, ...targetCritic])];
  const [state, action, reward, after] = /** @type {[tf.Tensor, tf.Tensor, tf.Tensor, tf.Tensor]} */ (
    [7, 2, 1, 7].map((width) => tf.randomUniform([size, width], -1, 1))
  );
  /** @type {(layers: Network, state: tf.Tensor, action: tf.Tensor) => tf.Tensor} */
  const q = (layers, state, action) => forward(layers, tf.concat([state, action], 1));
  return () =>
    tf.tidy(() => {
      const y = tf.add(reward, tf.mul(0.9, q(targetCritic, after, tf.tanh(forward(targetActor, after)))));
      criticAdam.minimize(
        () => tf.mean(tf.squaredDifference(q(critic, state, action), y)),
        false,
        variables(critic),
      );
      actorAdam.minimize(
        () => tf.neg(tf.mean(q(critic, state, tf.tanh(forward(actor, state))))),
        false,
        variables(actor),
      );
      for (const [index, target] of targets.entries())
        target.assign(tf.add(tf.mul(target, 0.999), tf.mul(online[index] ?? target, 0.001)));
    });
}
