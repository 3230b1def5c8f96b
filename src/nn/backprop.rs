//! The backward pass, by hand.
//!
//! A layer computes z = x · W + b and y = f(z). Given δ = ∂L/∂z for a batch:
//! ∂L/∂W = xᵀ · δ, ∂L/∂b = the sum of δ's rows, and ∂L/∂x = δ · Wᵀ.

use ndarray::{ArrayView2, Axis};

use super::mlp::{buffers, kernel_for, top_rows, top_rows_mut};
use super::{Activation, Finish, Floats, Kernel, Layer, Mlp, Tape, transpose::transpose};

/// Room for the backward passes of one network.
pub struct Backprop {
    deltas: Vec<Floats>,
    /// Each layer's Wᵀ, so that the kernel's lanes lie across outputs here too.
    transposed: Vec<Floats>,
    /// The layers from this one on have theirs up to date.
    first_transposed: usize,
    ones: Vec<f32>,
    kernel: Kernel,
}

impl Backprop {
    /// Room for batches of up to `rows`.
    pub fn new(network: &Mlp, rows: usize) -> Self {
        let layers = network.layers().iter();
        Self {
            deltas: buffers(network, rows),
            transposed: layers.map(|layer| Floats::zeros(layer.inputs * layer.outputs)).collect(),
            first_transposed: network.layers().len(),
            ones: vec![1.0; rows],
            kernel: kernel_for(network, rows),
        }
    }

    /// Call this whenever the network's weights have changed.
    pub fn forget_weights(&mut self) {
        self.first_transposed = self.transposed.len();
    }

    /// Writes ∂L/∂parameters, given the last layer's δ for the batch `input` that is on `tape`.
    pub fn parameter_gradient(
        &mut self,
        network: &Mlp,
        input: ArrayView2<f32>,
        tape: &Tape,
        last_delta: &[f32],
        gradient: &mut [f32],
    ) {
        self.transpose_from(1, network);
        self.propagate(network, tape, last_delta);
        let rows = tape.rows;
        for (index, &Layer { inputs, outputs, .. }) in network.layers().iter().enumerate() {
            let x = match index {
                0 => input.view(),
                _ => top_rows(tape.output(network, index - 1), rows, inputs),
            };
            let delta = top_rows(&self.deltas[index], rows, outputs);
            let (weights, bias) = gradient[network.offset(index)..].split_at_mut(inputs * outputs);
            let (weights, sparse) =
                (top_rows_mut(weights, inputs, outputs), network.has_sparse_input(index));
            self.kernel.multiply(x.t(), delta, weights, Finish::Store, sparse);
            // A bias is the weight of an input that is always 1.
            let (ones, bias) = (top_rows(&self.ones, 1, rows), top_rows_mut(bias, 1, outputs));
            self.kernel.multiply(ones, delta, bias, Finish::Store, false);
        }
    }

    /// Writes ∂L/∂input for the input columns from `first_column` on, given the last layer's δ.
    pub fn input_gradient(
        &mut self,
        network: &Mlp,
        tape: &Tape,
        last_delta: &[f32],
        first_column: usize,
        gradient: &mut [f32],
    ) {
        self.transpose_from(0, network);
        self.propagate(network, tape, last_delta);
        let Layer { inputs, outputs, .. } = network.layers()[0];
        let delta = top_rows(&self.deltas[0], tape.rows, outputs);
        let (_, wanted) =
            top_rows(&self.transposed[0], outputs, inputs).split_at(Axis(1), first_column);
        let gradient = top_rows_mut(gradient, tape.rows, inputs - first_column);
        self.kernel.multiply(delta, wanted, gradient, Finish::Store, false);
    }

    fn transpose_from(&mut self, first: usize, network: &Mlp) {
        for index in first..self.first_transposed {
            transpose(network.weights_and_bias(index).0, &mut self.transposed[index]);
        }
        self.first_transposed = self.first_transposed.min(first);
    }

    /// Carries δ from the last layer to the first: δ before = (δ · Wᵀ) × f′.
    fn propagate(&mut self, network: &Mlp, tape: &Tape, last_delta: &[f32]) {
        let layers = network.layers();
        self.deltas[layers.len() - 1][..last_delta.len()].copy_from_slice(last_delta);
        for index in (1..layers.len()).rev() {
            let Layer { inputs, outputs, activation } = layers[index];
            let (earlier, later) = self.deltas.split_at_mut(index);
            let delta = top_rows(&later[0], tape.rows, outputs);
            let before = &mut earlier[index - 1][..tape.rows * inputs];
            let (y, f) = (tape.output(network, index - 1), layers[index - 1].activation);
            let finish = f.ceiling().map_or(Finish::Store, |ceiling| Finish::Gate(y, ceiling));
            let (transposed, sparse) = (
                top_rows(&self.transposed[index], outputs, inputs),
                activation.ceiling().is_some(),
            );
            self.kernel.multiply(
                delta,
                transposed,
                top_rows_mut(before, tape.rows, inputs),
                finish,
                sparse,
            );
            if f == Activation::Tanh {
                before.iter_mut().zip(y).for_each(|(delta, y)| *delta *= 1.0 - y * y);
            }
        }
    }
}
