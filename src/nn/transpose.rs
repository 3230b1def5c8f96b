//! Transposing a matrix, four rows by four columns at a time.

use fearless_simd::{Level, dispatch, f32x4, prelude::*};
use ndarray::ArrayView2;

/// Writes `source` into `target` with rows and columns swapped.
pub fn transpose(source: ArrayView2<f32>, target: &mut [f32]) {
    let ((rows, columns), source) = (source.dim(), source.to_slice().expect("a whole matrix"));
    if rows < 4 || columns < 4 {
        for column in 0..columns {
            for (row, value) in target[column * rows..][..rows].iter_mut().enumerate() {
                *value = source[row * columns + column];
            }
        }
    } else {
        dispatch!(Level::new(), simd => in_blocks(simd, source, rows, columns, target));
    }
}

#[inline(always)]
fn in_blocks<S: Simd>(simd: S, source: &[f32], rows: usize, columns: usize, target: &mut [f32]) {
    assert!(
        rows >= 4 && columns >= 4 && source.len() == rows * columns && target.len() == source.len()
    );
    let mut block = |row: usize, column: usize| {
        // The last blocks step back to fit.
        let (row, column) = (row.min(rows - 4), column.min(columns - 4));
        let lines = std::array::from_fn(|offset| {
            let start = (row + offset) * columns + column;
            // SAFETY: the block lies inside the matrix.
            f32x4::from_slice(simd, unsafe { source.get_unchecked(start..start + 4) })
        });
        for (offset, values) in transpose_block(lines).into_iter().enumerate() {
            let start = (column + offset) * rows + row;
            // SAFETY: so does its mirror image.
            values.store_slice(unsafe { target.get_unchecked_mut(start..start + 4) });
        }
    };
    // Bands of 64 rows fill whole cache lines of the target before moving on.
    for band in 0..rows.div_ceil(64) {
        for column in 0..columns.div_ceil(4) {
            for row in 16 * band..(16 * band + 16).min(rows.div_ceil(4)) {
                block(4 * row, 4 * column);
            }
        }
    }
}

/// The columns of four rows.
#[inline(always)]
pub fn transpose_block<S: Simd>([a, b, c, d]: [f32x4<S>; 4]) -> [f32x4<S>; 4] {
    let ((low_even, high_even), (low_odd, high_odd)) = (a.interleave(c), b.interleave(d));
    let ((a, b), (c, d)) = (low_even.interleave(low_odd), high_even.interleave(high_odd));
    [a, b, c, d]
}
