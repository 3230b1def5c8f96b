//! Cutting a product into tiles that suit its shape.

use std::ops::Range;

use fearless_simd::{f32x4, f32x8, prelude::*};

use super::nonzeros::Term;
use super::tile::{ALL, Tile, Vector, lanes};
use super::{Finish, Nonzeros};
use crate::nn::transpose::transpose_block;

/// Below this many vectors in an output row, finding the zeros costs more than it saves.
const VECTORS_WORTH_SKIPPING: usize = 8;
/// What fits in a first-level cache with room to spare.
const CACHED_FLOATS: usize = 6000;

/// A product whose shapes have been checked, which is what makes its raw accesses sound.
pub struct Product<'a> {
    pub left: *const f32,
    pub left_strides: [usize; 2],
    pub right: *const f32,
    pub right_stride: usize,
    pub out: *mut f32,
    pub rows: usize,
    pub depth: usize,
    pub columns: usize,
    pub finish: Finish<'a>,
}

/// Calls `work` with each tile's row and column. The last tile each way steps back to fit, and
/// computes a few values again.
macro_rules! for_each_tile {
    ($product:expr, $columns:expr, $height:expr, $width:expr, |$row:ident, $column:ident| $work:block) => {
        let (rows, columns): (usize, Range<usize>) = ($product.rows, $columns);
        let (last_row, last_column) = (rows.checked_sub($height), columns.end.checked_sub($width));
        let (last_row, last_column) = last_row.zip(last_column).expect("the tile fits");
        // A strip of the right matrix stays in the cache while every row passes over it.
        let strip = (CACHED_FLOATS >> $product.depth.max(1).ilog2()).max($width) / $width * $width;
        let mut first = columns.start;
        while first < columns.end {
            for $row in (0..rows.div_ceil($height)).map(|tile| (tile * $height).min(last_row)) {
                let mut next = first;
                while next < columns.end.min(first + strip) {
                    let $column = next.min(last_column);
                    next += $width;
                    $work
                }
            }
            first += strip;
        }
    };
}

impl Product<'_> {
    /// Chooses tiles that keep eight or more sums in flight, which hides the latency of adding.
    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, nonzeros: &mut Nonzeros, sparse: bool) {
        let (lanes, columns) = (S::f32s::LEN, self.columns);
        // 512-bit vectors come with 32 registers, and outrun the cache unless rows share each load.
        let is_wide = lanes >= 16;
        let vectors = columns / lanes;
        if vectors >= 8
            && (self.rows < 4 || sparse && !is_wide && vectors >= VECTORS_WORTH_SKIPPING)
        {
            nonzeros.find(simd, self);
            let covered = |tile: usize| columns.next_multiple_of(tile * lanes);
            return match vectors >= 10 && covered(10) <= covered(8) {
                true => self.skipping_zeros::<S, S::f32s, 10>(simd, nonzeros),
                false => self.skipping_zeros::<S, S::f32s, 8>(simd, nonzeros),
            };
        }
        match (columns, vectors) {
            (1, _) => self.narrow::<S, 1>(simd),
            (2, _) => self.narrow::<S, 2>(simd),
            (3, _) => self.narrow::<S, 3>(simd),
            (8.., 0) => self.dense::<S, f32x8<S>, 8, 1, ALL>(simd, 0..columns),
            (_, 0) => self.dense::<S, f32x4<S>, 8, 1, ALL>(simd, 0..columns),
            _ => {
                let quads = if is_wide { vectors / 4 * 4 * lanes } else { 0 };
                let pairs = vectors / 2 * 2 * lanes;
                self.dense::<S, S::f32s, 4, 4, ALL>(simd, 0..quads);
                self.dense::<S, S::f32s, 4, 2, ALL>(simd, quads..pairs);
                self.dense::<S, S::f32s, 8, 1, ALL>(simd, pairs..columns);
            }
        }
    }

    #[inline(always)]
    fn dense<S: Simd, V: Vector<S>, const ROWS: usize, const VECTORS: usize, const LANES: usize>(
        &self,
        simd: S,
        columns: Range<usize>,
    ) {
        match self.rows {
            _ if columns.is_empty() => {}
            rows if rows < ROWS => self.dense_tiles::<S, V, 1, VECTORS, LANES>(simd, columns),
            _ => self.dense_tiles::<S, V, ROWS, VECTORS, LANES>(simd, columns),
        }
    }

    #[inline(always)]
    fn dense_tiles<S, V, const ROWS: usize, const VECTORS: usize, const LANES: usize>(
        &self,
        simd: S,
        columns: Range<usize>,
    ) where
        S: Simd,
        V: Vector<S>,
    {
        for_each_tile!(self, columns, ROWS, VECTORS * lanes::<S, V, LANES>(), |row, column| {
            let tile = Tile::<V, ROWS, VECTORS, LANES>::zero(simd);
            // SAFETY: the tile lies inside the output.
            unsafe { tile.complete(simd, self, row, column, 0) };
        });
    }

    /// With under four columns, lanes lie across rows instead, until the last few terms.
    #[inline(always)]
    fn narrow<S: Simd, const COLUMNS: usize>(&self, simd: S) {
        if self.rows < 8 {
            return self.dense_tiles::<S, f32x4<S>, 1, 1, COLUMNS>(simd, 0..COLUMNS);
        }
        for_each_tile!(self, 0..COLUMNS, 8, COLUMNS, |row, column| {
            let mut sums = [[f32x4::splat(simd, 0.0); 4]; 2];
            for index in (0..self.depth / 4).map(|block| 4 * block) {
                for (half, sums) in sums.iter_mut().enumerate() {
                    let factors = self.left_columns(simd, row + 4 * half, index);
                    for (step, factors) in factors.into_iter().enumerate() {
                        for (column, sum) in sums[..COLUMNS].iter_mut().enumerate() {
                            // SAFETY: the index is under `depth`.
                            *sum += factors
                                * unsafe {
                                    *self.right.add((index + step) * self.right_stride + column)
                                };
                        }
                    }
                }
            }
            let [[a, b, c, d], [e, f, g, h]] = [transpose_block(sums[0]), transpose_block(sums[1])];
            let tile = Tile::<_, 8, 1, COLUMNS>([[a], [b], [c], [d], [e], [f], [g], [h]]);
            // SAFETY: the tile lies inside the output.
            unsafe { tile.complete(simd, self, row, column, self.depth / 4 * 4) };
        });
    }

    #[inline(always)]
    fn skipping_zeros<S: Simd, V: Vector<S>, const VECTORS: usize>(
        &self,
        simd: S,
        nonzeros: &Nonzeros,
    ) {
        for_each_tile!(self, 0..self.columns, 1, VECTORS * V::LEN, |row, column| {
            let mut tile = Tile::<V, 1, VECTORS, ALL>::zero(simd);
            let right = self.right.wrapping_add(column);
            for pair in nonzeros.row(row) {
                for &Term { offset, factor } in pair {
                    // SAFETY: `find` stored the offset of a row, and the tile lies inside it.
                    unsafe { tile.add(simd, [factor], right.byte_add(offset as usize)) };
                }
            }
            // SAFETY: the tile lies inside the output.
            unsafe { tile.finish(simd, self, row, column) };
        });
    }

    /// The columns of the block of four by four factors that starts here.
    #[inline(always)]
    fn left_columns<S: Simd>(&self, simd: S, row: usize, index: usize) -> [f32x4<S>; 4] {
        let [down, across] = self.left_strides;
        let line = |start: usize| self.four_factors(simd, row * down + index * across + start);
        match across {
            1 => transpose_block([line(0), line(down), line(2 * down), line(3 * down)]),
            _ => [line(0), line(across), line(2 * across), line(3 * across)],
        }
    }

    /// Four factors that lie side by side in memory.
    #[inline(always)]
    pub fn four_factors<S: Simd>(&self, simd: S, start: usize) -> f32x4<S> {
        // SAFETY: every caller stays inside one row or column, whichever is contiguous.
        f32x4::from_slice(simd, unsafe { std::slice::from_raw_parts(self.left.add(start), 4) })
    }

    #[inline(always)]
    pub fn left(&self, row: usize, index: usize) -> f32 {
        // SAFETY: every caller loops inside `rows` and `depth`.
        unsafe { *self.left.add(row * self.left_strides[0] + index * self.left_strides[1]) }
    }
}
