//! Transposing a matrix, four rows by four columns at a time.

use fearless_simd::{Level, dispatch, f32x4, prelude::*};

/// Writes `source`, which has rows of `columns` values, into `target` with rows and columns swapped.
pub fn transpose(source: &[f32], columns: usize, target: &mut [f32]) {
    let rows = source.len() / columns;
    if rows < 4 || columns < 4 {
        for (row, values) in source.chunks_exact(columns).enumerate() {
            for (column, &value) in values.iter().enumerate() {
                target[column * rows + row] = value;
            }
        }
    } else {
        dispatch!(Level::baseline(), simd => in_blocks(simd, source, rows, columns, target));
    }
}

#[inline(always)]
fn in_blocks<S: Simd>(simd: S, source: &[f32], rows: usize, columns: usize, target: &mut [f32]) {
    // Bands of rows fill whole cache lines of the target before moving on.
    const BAND: usize = 16;
    for band in (0..rows).step_by(BAND) {
        for column in (0..columns).step_by(4).map(|column| column.min(columns - 4)) {
            for row in (band..rows.min(band + BAND)).step_by(4).map(|row| row.min(rows - 4)) {
                let load = |offset: usize| {
                    f32x4::from_slice(simd, &source[(row + offset) * columns + column..][..4])
                };
                let (low_even, high_even) = load(0).interleave(load(2));
                let (low_odd, high_odd) = load(1).interleave(load(3));
                let (first, second) = low_even.interleave(low_odd);
                let (third, fourth) = high_even.interleave(high_odd);
                for (offset, values) in [first, second, third, fourth].into_iter().enumerate() {
                    values.store_slice(&mut target[(column + offset) * rows + row..][..4]);
                }
            }
        }
    }
}
