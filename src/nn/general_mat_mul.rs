//! The benchmark's baseline: the same product through ndarray's own routine.

use ndarray::{ArrayView2, ArrayViewMut2, linalg::general_mat_mul};

use super::Finish;

pub fn multiply(
    left: ArrayView2<f32>,
    right: ArrayView2<f32>,
    mut out: ArrayViewMut2<f32>,
    finish: Finish,
) {
    general_mat_mul(1.0, &left, &right, 0.0, &mut out);
    let sums = out.as_slice_mut().expect("a contiguous output");
    match finish {
        Finish::Store => {}
        Finish::Activate(bias, floor, ceiling) => {
            for row in sums.chunks_exact_mut(bias.len()) {
                for (sum, bias) in row.iter_mut().zip(bias) {
                    *sum = (*sum + bias).clamp(floor, ceiling);
                }
            }
        }
        Finish::Gate(outputs, ceiling) => {
            for (sum, &output) in sums.iter_mut().zip(outputs) {
                *sum = if (0.0 < output) & (output < ceiling) { *sum } else { 0.0 };
            }
        }
    }
}
