//! A network as a policy file holds it.

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::error::ensure;
use crate::nn::{Activation, Layer, Mlp};

#[derive(Serialize, Deserialize)]
pub struct Network {
    layers: Vec<Dense>,
}

#[derive(Serialize, Deserialize)]
struct Dense {
    weights: Vec<Vec<f32>>,
    bias: Vec<f32>,
    activation: Activation,
}

impl Network {
    pub fn of(mlp: &Mlp) -> Self {
        let dense = |(index, layer): (usize, &Layer)| {
            let (weights, bias) = mlp.weights_and_bias(index);
            let weights = weights.rows().into_iter().map(|row| row.to_vec()).collect();
            Dense { weights, bias: bias.to_vec(), activation: layer.activation }
        };
        Self { layers: mlp.layers().iter().enumerate().map(dense).collect() }
    }

    /// Checks that the layers lead from `inputs` to `outputs` and end with `last`.
    pub fn check(self, name: &str, inputs: usize, outputs: usize, last: Activation) -> Result<Mlp> {
        let mut layers: Vec<Layer> = Vec::new();
        for dense in &self.layers {
            let inputs = layers.last().map_or(inputs, |layer| layer.outputs);
            layers.push(Layer { inputs, outputs: dense.bias.len(), activation: dense.activation });
        }
        Mlp::check_size(&layers).map_err(|cause| cause.at(&format!("{name}.layers")))?;
        let mut values = Vec::new();
        for (index, (dense, layer)) in self.layers.iter().zip(&layers).enumerate() {
            dense.check(layer).map_err(|cause| cause.at(&format!("{name}.layers[{index}]")))?;
            values.extend(dense.weights.iter().flatten().chain(&dense.bias));
        }
        let (Layer { outputs: found, activation, .. }, wanted) =
            (layers[layers.len() - 1], serde_json::json!(last));
        ensure!(
            found == outputs,
            "{name} ends in {found} outputs, but the task needs {outputs}",
            "{name} 最后有 {found} 个输出，但任务需要 {outputs} 个"
        );
        ensure!(
            activation == last,
            "the last layer of {name} must have the activation {wanted}",
            "{name} 最后一层的激活函数必须是 {wanted}"
        );
        Ok(Mlp::new(layers, &values))
    }
}

impl Dense {
    fn check(&self, &Layer { inputs, outputs, .. }: &Layer) -> Result<()> {
        let rows = self.weights.len();
        let transposed = inputs != outputs
            && rows == outputs
            && self.weights.iter().all(|row| row.len() == inputs);
        ensure!(
            !transposed,
            "weights is transposed: it must be weights[input][output], {inputs} rows of {outputs}",
            "weights 被转置了：应为 weights[输入][输出]，即 {inputs} 行，每行 {outputs} 个"
        );
        ensure!(
            rows == inputs,
            "weights has {rows} rows, but the layer has {inputs} inputs",
            "weights 有 {rows} 行，但该层有 {inputs} 个输入"
        );
        for (index, row) in self.weights.iter().enumerate() {
            let found = row.len();
            ensure!(
                found == outputs,
                "weights[{index}] has {found} numbers, but bias has {outputs}",
                "weights[{index}] 有 {found} 个数，但 bias 有 {outputs} 个"
            );
        }
        Ok(())
    }
}
