//! The multilayer perceptron and its forward pass.

use ndarray::{ArrayView2, ArrayViewMut2, ShapeBuilder};
use serde::{Deserialize, Serialize};

use super::{Finish, Floats, Kernel};
use crate::error::ensure;
use crate::{Result, random::Random};

/// What a layer does to its sums.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Activation {
    /// max(x, 0).
    Relu,
    /// min(max(x, 0), 6).
    Relu6,
    /// The hyperbolic tangent.
    Tanh,
    /// x itself.
    Linear,
}

impl Activation {
    /// For the ReLUs, the largest output.
    pub fn ceiling(self) -> Option<f32> {
        match self {
            Self::Relu => Some(f32::INFINITY),
            Self::Relu6 => Some(6.0),
            Self::Tanh | Self::Linear => None,
        }
    }
}

/// The shape of a dense layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layer {
    /// Rows of its weights.
    pub inputs: usize,
    /// Columns of its weights.
    pub outputs: usize,
    /// Applied after the bias.
    pub activation: Activation,
}

impl Layer {
    /// How many weights and biases it has.
    pub fn parameter_count(&self) -> usize {
        (self.inputs + 1) * self.outputs
    }
}

/// Views `values` as rows of `columns`.
#[inline(always)]
pub fn matrix(values: &[f32], columns: usize) -> ArrayView2<'_, f32> {
    top_rows(values, values.len() / columns, columns)
}

/// Views the first `rows` of them. Not `from_shape`, whose checks of strides take a tenth of a
/// small network's update.
#[inline(always)]
pub(super) fn top_rows(values: &[f32], rows: usize, columns: usize) -> ArrayView2<'_, f32> {
    // SAFETY: the slice holds exactly the matrix.
    unsafe {
        ArrayView2::from_shape_ptr(
            (rows, columns).strides((columns, 1)),
            values[..rows * columns].as_ptr(),
        )
    }
}

#[inline(always)]
pub(super) fn top_rows_mut(
    values: &mut [f32],
    rows: usize,
    columns: usize,
) -> ArrayViewMut2<'_, f32> {
    // SAFETY: as above.
    unsafe {
        ArrayViewMut2::from_shape_ptr(
            (rows, columns).strides((columns, 1)),
            values[..rows * columns].as_mut_ptr(),
        )
    }
}

/// Dense layers over one flat buffer: each layer's `weights[input][output]`, then its bias.
#[derive(Clone, Debug, PartialEq)]
pub struct Mlp {
    layers: Vec<Layer>,
    /// Where each layer's parameters start.
    offsets: Vec<usize>,
    parameters: Floats,
}

impl Mlp {
    /// The most hidden layers in a network.
    pub const MAX_HIDDEN_LAYERS: usize = 8;
    /// The most units in a layer.
    pub const MAX_WIDTH: usize = 1024;
    /// The most weights and biases in a network.
    pub const MAX_PARAMETERS: usize = 600_000;

    /// Refuses a shape past the limits, and otherwise counts its parameters.
    pub fn check_size(layers: &[Layer]) -> Result<usize> {
        let (count, most) = (layers.len(), Self::MAX_HIDDEN_LAYERS + 1);
        ensure!((1..=most).contains(&count), LayerCount { count, most });
        for &Layer { outputs, .. } in layers {
            let most = Self::MAX_WIDTH;
            ensure!((1..=most).contains(&outputs), LayerWidth { units: outputs, most });
        }
        let (count, most) = (layers.iter().map(Layer::parameter_count).sum(), Self::MAX_PARAMETERS);
        ensure!(count <= most, TooManyParameters { count, most });
        Ok(count)
    }

    /// A network with these parameters, laid out as the type describes.
    pub fn new(layers: Vec<Layer>, values: &[f32]) -> Self {
        let mut offsets = vec![0];
        for layer in &layers {
            offsets.push(offsets[offsets.len() - 1] + layer.parameter_count());
        }
        assert_eq!(offsets.pop(), Some(values.len()));
        Self { layers, offsets, parameters: values.into() }
    }

    /// Xavier-uniform weights. Biases start at `bias`, or at 0 before a tanh.
    pub fn xavier(layers: Vec<Layer>, bias: f32, random: &mut Random) -> Self {
        let mut values = Vec::new();
        for &Layer { inputs, outputs, activation } in &layers {
            let limit = (6.0 / (inputs + outputs) as f32).sqrt();
            values.extend((0..inputs * outputs).map(|_| random.within(limit)));
            values.resize(
                values.len() + outputs,
                if activation == Activation::Tanh { 0.0 } else { bias },
            );
        }
        Self::new(layers, &values)
    }

    /// The layers' shapes.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// Every weight and bias.
    pub fn parameters(&self) -> &[f32] {
        &self.parameters
    }

    /// Every weight and bias, to change.
    pub fn parameters_mut(&mut self) -> &mut [f32] {
        &mut self.parameters
    }

    /// Where a layer's parameters start in the flat buffer.
    pub(super) fn offset(&self, index: usize) -> usize {
        self.offsets[index]
    }

    /// One layer's weights and bias.
    #[inline(always)]
    pub fn weights_and_bias(&self, index: usize) -> (ArrayView2<'_, f32>, &[f32]) {
        let Layer { inputs, outputs, .. } = self.layers[index];
        let (weights, rest) = self.parameters[self.offset(index)..].split_at(inputs * outputs);
        (top_rows(weights, inputs, outputs), &rest[..outputs])
    }

    /// Whether a layer's input came through a ReLU, and so is full of zeros.
    pub(super) fn has_sparse_input(&self, index: usize) -> bool {
        index > 0 && self.layers[index - 1].activation.ceiling().is_some()
    }

    /// The outputs for any number of inputs, row after row, where speed matters less than ease.
    pub fn outputs(&self, inputs: &[f32]) -> Vec<f32> {
        const ROWS: usize = 64;
        let (width, mut tape, mut outputs) =
            (self.layers[0].inputs, Tape::new(self, ROWS), Vec::new());
        for batch in inputs.chunks(ROWS * width) {
            outputs.extend(self.forward(matrix(batch, width), &mut tape));
        }
        outputs
    }

    /// Runs a batch (a row for each sample) and returns the outputs, row after row.
    pub fn forward<'t>(&self, input: ArrayView2<f32>, tape: &'t mut Tape) -> &'t [f32] {
        let rows = input.nrows();
        tape.rows = rows;
        for (index, layer) in self.layers.iter().enumerate() {
            let (earlier, later) = tape.outputs.split_at_mut(index);
            let input = earlier.last().map_or(input.view(), |x| top_rows(x, rows, layer.inputs));
            let output = &mut later[0][..rows * layer.outputs];
            let (weights, bias) = self.weights_and_bias(index);
            let finish = match layer.activation.ceiling() {
                Some(ceiling) => Finish::Activate(bias, 0.0, ceiling),
                None => Finish::Activate(bias, f32::NEG_INFINITY, f32::INFINITY),
            };
            let sparse = self.has_sparse_input(index);
            tape.kernel.multiply(
                input,
                weights,
                top_rows_mut(output, rows, layer.outputs),
                finish,
                sparse,
            );
            if layer.activation == Activation::Tanh {
                output.iter_mut().for_each(|value| *value = libm::tanhf(*value));
            }
        }
        tape.output(self, self.layers.len() - 1)
    }
}

/// Room for each layer's outputs, which the backward pass reads.
#[derive(Clone)]
pub struct Tape {
    outputs: Vec<Floats>,
    pub(super) rows: usize,
    kernel: Kernel,
}

impl Tape {
    /// Room for batches of up to `rows` through networks of this shape.
    pub fn new(network: &Mlp, rows: usize) -> Self {
        Self { outputs: buffers(network, rows), rows: 0, kernel: kernel_for(network, rows) }
    }

    /// A layer's outputs for the latest batch.
    pub fn output(&self, network: &Mlp, index: usize) -> &[f32] {
        &self.outputs[index][..self.rows * network.layers[index].outputs]
    }
}

pub(super) fn buffers(network: &Mlp, rows: usize) -> Vec<Floats> {
    network.layers.iter().map(|layer| Floats::zeros(rows * layer.outputs)).collect()
}

pub(super) fn kernel_for(network: &Mlp, rows: usize) -> Kernel {
    let widths = network.layers.iter().map(|layer| layer.inputs.max(layer.outputs));
    Kernel::new(rows, widths.max().unwrap_or(0))
}
