//! The backward pass, by hand.
//!
//! A layer computes z = x · W + b and y = f(z). Given δ = ∂L/∂z for a batch:
//! ∂L/∂W = xᵀ · δ, ∂L/∂b = the sum of δ's rows, and ∂L/∂x = δ · Wᵀ.

use ndarray::{ArrayView2, Axis};

use super::mlp::{buffers, kernel_for, matrix_mut};
use super::{Activation, Finish, Floats, Kernel, Layer, Mlp, Tape, matrix, transpose::transpose};

/// Room for the backward passes of one network.
pub struct Backprop {
    deltas: Vec<Floats>,
    /// Each layer's Wᵀ, so that the kernel's lanes lie across outputs here too.
    transposed: Vec<Floats>,
    transposed_is_current: bool,
    kernel: Kernel,
}

impl Backprop {
    /// Room for batches of up to `rows`.
    pub fn new(network: &Mlp, rows: usize) -> Self {
        let layers = network.layers().iter();
        Self {
            deltas: buffers(network, rows),
            transposed: layers.map(|layer| Floats::zeros(layer.inputs * layer.outputs)).collect(),
            transposed_is_current: false,
            kernel: kernel_for(network, rows),
        }
    }

    /// Call this whenever the network's weights have changed.
    pub fn forget_weights(&mut self) {
        self.transposed_is_current = false;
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
        self.propagate(network, tape, last_delta);
        for (index, &Layer { inputs, outputs, .. }) in network.layers().iter().enumerate() {
            let x = if index == 0 {
                input.view()
            } else {
                matrix(tape.output(network, index - 1), inputs)
            };
            let delta = &self.deltas[index][..tape.rows * outputs];
            let (weights, rest) = gradient[network.offset(index)..].split_at_mut(inputs * outputs);
            let (weights, sparse) = (matrix_mut(weights, outputs), network.has_sparse_input(index));
            self.kernel.multiply(x.t(), matrix(delta, outputs), weights, Finish::Store, sparse);

            let bias = &mut rest[..outputs];
            bias.fill(0.0);
            for row in delta.chunks_exact(outputs) {
                bias.iter_mut().zip(row).for_each(|(sum, delta)| *sum += delta);
            }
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
        self.propagate(network, tape, last_delta);
        let Layer { inputs, outputs, .. } = network.layers()[0];
        let delta = matrix(&self.deltas[0][..tape.rows * outputs], outputs);
        let (_, wanted) = matrix(&self.transposed[0], inputs).split_at(Axis(1), first_column);
        let gradient = matrix_mut(gradient, inputs - first_column);
        self.kernel.multiply(delta, wanted, gradient, Finish::Store, false);
    }

    /// Carries δ from the last layer to the first: δ before = (δ · Wᵀ) × f′.
    fn propagate(&mut self, network: &Mlp, tape: &Tape, last_delta: &[f32]) {
        let layers = network.layers();
        if !std::mem::replace(&mut self.transposed_is_current, true) {
            for (index, transposed) in self.transposed.iter_mut().enumerate() {
                let weights = &network.parameters()[network.offset(index)..][..transposed.len()];
                transpose(weights, layers[index].outputs, transposed);
            }
        }
        self.deltas[layers.len() - 1][..last_delta.len()].copy_from_slice(last_delta);
        for index in (1..layers.len()).rev() {
            let Layer { inputs, outputs, activation } = layers[index];
            let (earlier, later) = self.deltas.split_at_mut(index);
            let delta = matrix(&later[0][..tape.rows * outputs], outputs);
            let before = &mut earlier[index - 1][..tape.rows * inputs];
            let (y, f) = (tape.output(network, index - 1), layers[index - 1].activation);
            let finish = f.ceiling().map_or(Finish::Store, |ceiling| Finish::Gate(y, ceiling));
            let (transposed, sparse) =
                (matrix(&self.transposed[index], inputs), activation.ceiling().is_some());
            self.kernel.multiply(delta, transposed, matrix_mut(before, inputs), finish, sparse);
            if f == Activation::Tanh {
                before.iter_mut().zip(y).for_each(|(delta, y)| *delta *= 1.0 - y * y);
            }
        }
    }
}
