//! The kernel against a naive loop, bit for bit, natively and in wasm.

use ddpg_arm::nn::{Finish, Kernel};
use ddpg_arm::random::{Random, Stream};
use fearless_simd::Level;
use ndarray::{Array2, ArrayView2, s};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

fn levels() -> Vec<Level> {
    #[cfg(target_arch = "x86_64")]
    let narrower = Level::new().as_avx2().map(Level::Avx2);
    #[cfg(not(target_arch = "x86_64"))]
    let narrower = None;
    [Level::new(), Level::baseline()].into_iter().chain(narrower).collect()
}

fn naive(left: ArrayView2<f32>, right: ArrayView2<f32>, finish: Finish) -> Array2<f32> {
    Array2::from_shape_fn((left.nrows(), right.ncols()), |(row, column)| {
        let sum = (0..left.ncols())
            .fold(0.0, |sum, index| sum + left[[row, index]] * right[[index, column]]);
        match finish {
            Finish::Store => sum,
            Finish::Activate(bias, floor, ceiling) => (sum + bias[column]).clamp(floor, ceiling),
            Finish::Gate(outputs, ceiling) => {
                let output = outputs[row * right.ncols() + column];
                if 0.0 < output && output < ceiling { sum } else { 0.0 }
            }
        }
    })
}

#[test]
fn every_path_equals_the_naive_loop_at_sizes_round_each_tile_edge() {
    let random = &mut Random::new(Stream::Training, 1);
    let mut fill = |shape: (usize, usize), floor: f32| {
        Array2::from_shape_simple_fn(shape, || random.within(2.0).max(floor))
    };
    for rows in [0, 1, 2, 3, 4, 5, 7, 8, 9, 17] {
        for columns in (1..=18).chain([
            31, 32, 33, 47, 48, 49, 63, 64, 65, 95, 96, 97, 127, 128, 129, 191, 192, 193, 257,
        ]) {
            for depth in [1, 2, 15, 16, 17, 65] {
                let (left, right) = (fill((rows, depth), 0.0), fill((depth, columns + 3), -2.0));
                let left_by_columns = left.t().as_standard_layout().into_owned();
                let (bias, outputs) = (fill((1, columns), -2.0), fill((rows, columns), 0.0));
                let (bias, outputs, right) = (
                    bias.as_slice().unwrap(),
                    outputs.as_slice().unwrap(),
                    right.slice(s![.., 3..]),
                );
                for finish in
                    [Finish::Store, Finish::Activate(bias, 0.0, 1.5), Finish::Gate(outputs, 1.5)]
                {
                    let expected = naive(left.view(), right, finish).mapv(f32::to_bits);
                    for level in levels() {
                        let mut kernel = Kernel::at_level(level, rows, depth);
                        for (left, sparse) in [left.view(), left_by_columns.t()]
                            .into_iter()
                            .flat_map(|left| [(left, false), (left, true)])
                        {
                            let mut out = Array2::from_elem((rows, columns), f32::NAN);
                            kernel.multiply(left, right, out.view_mut(), finish, sparse);
                            assert_eq!(
                                out.mapv(f32::to_bits),
                                expected,
                                "{rows}×{depth}×{columns}, {level:?}"
                            );
                        }
                    }
                }
            }
        }
    }
}
