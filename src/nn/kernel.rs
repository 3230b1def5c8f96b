//! The one matrix product, for wasm SIMD and native vectors alike.
//!
//! Every sum starts at +0 and runs in index order, with no fused multiply-add, and SIMD lanes lie
//! across outputs. So the vector width, the tile and the skipping of zeros never change a bit.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x4, f32x8, prelude::*};
use ndarray::{ArrayView2, ArrayViewMut2};

/// What happens to each sum on its way out of the registers.
#[derive(Clone, Copy)]
pub enum Finish<'a> {
    /// Nothing.
    Store,
    /// Add the column's bias, then clamp to a floor and a ceiling: a forward pass through ReLU.
    Activate(&'a [f32], f32, f32),
    /// Keep it only where that forward pass's output is between 0 and a ceiling: its backward pass.
    Gate(&'a [f32], f32),
}

/// Multiplies matrices without packing or allocating.
#[derive(Clone)]
pub struct Kernel {
    level: Level,
    nonzeros: Nonzeros,
}

/// The left matrix without its zeros: (offset of the right matrix's row, factor), row after row.
#[derive(Clone)]
struct Nonzeros {
    terms: Vec<(u32, f32)>,
    row_starts: Vec<usize>,
}

/// Below this many vectors in an output row, finding the zeros costs more than it saves.
const VECTORS_WORTH_SKIPPING: usize = 12;
/// What fits in a first-level cache with room to spare.
const CACHED_FLOATS: usize = 6000;

impl Kernel {
    /// A kernel with the widest vectors that this CPU has, for left matrices of up to
    /// `rows` × `columns`, either way round.
    pub fn new(rows: usize, columns: usize) -> Self {
        Self::at_level(Level::new(), rows, columns)
    }

    /// The same with a chosen instruction set.
    pub fn at_level(level: Level, rows: usize, columns: usize) -> Self {
        let terms = vec![(0, 0.0); rows * columns];
        Self { level, nonzeros: Nonzeros { terms, row_starts: vec![0; rows.max(columns) + 1] } }
    }

    /// `out = finish(left · right)`. Rows of `right` and all of `out` must be contiguous.
    /// `sparse` says that `left` came through a ReLU; it affects the speed alone.
    pub fn multiply(
        &mut self,
        left: ArrayView2<f32>,
        right: ArrayView2<f32>,
        mut out: ArrayViewMut2<f32>,
        finish: Finish,
        sparse: bool,
    ) {
        let ((rows, depth), columns) = (left.dim(), right.ncols());
        assert!(right.nrows() == depth && out.dim() == (rows, columns));
        assert!(out.is_standard_layout() && (columns <= 1 || right.strides()[1] == 1));
        match finish {
            Finish::Store => {}
            Finish::Activate(bias, ..) => assert!(bias.len() == columns),
            Finish::Gate(outputs, _) => assert!(outputs.len() >= rows * columns),
        }
        if out.is_empty() {
            return;
        }
        #[cfg(feature = "baseline")]
        if cfg!(feature = "baseline") {
            return super::general_mat_mul::multiply(left, right, out, finish);
        }
        let stride = |stride: isize| usize::try_from(stride).expect("a forward stride");
        let product = Product {
            left: left.as_ptr(),
            left_strides: [stride(left.strides()[0]), stride(left.strides()[1])],
            right: right.as_ptr(),
            right_stride: stride(right.strides()[0]),
            out: out.as_mut_ptr(),
            rows,
            depth,
            columns,
            finish,
        };
        dispatch!(self.level, simd => product.run(simd, &mut self.nonzeros, sparse));
    }
}

/// A product whose shapes have been checked, which is what makes its raw accesses sound.
struct Product<'a> {
    left: *const f32,
    left_strides: [usize; 2],
    right: *const f32,
    right_stride: usize,
    out: *mut f32,
    rows: usize,
    depth: usize,
    columns: usize,
    finish: Finish<'a>,
}

trait Vector<S: Simd>: SimdFloat<S, Element = f32> {}
impl<S: Simd, V: SimdFloat<S, Element = f32>> Vector<S> for V {}

/// In place of a count of lanes: all that the vector has.
const ALL: usize = 0;

/// Calls `work` with each tile's row and column. The last tile each way steps back to fit, and
/// computes a few values again.
macro_rules! for_each_tile {
    ($product:expr, $columns:expr, $height:expr, $width:expr, |$row:ident, $column:ident| $work:block) => {
        let (rows, columns): (usize, Range<usize>) = ($product.rows, $columns);
        let (last_row, last_column) = (rows.checked_sub($height), columns.end.checked_sub($width));
        let (last_row, last_column) = last_row.zip(last_column).expect("the tile fits");
        // A strip of the right matrix stays in the cache while every row passes over it.
        let strip = (CACHED_FLOATS / $product.depth.max(1) / $width).max(1) * $width;
        for first in columns.clone().step_by(strip) {
            for $row in (0..rows).step_by($height) {
                let ($row, mut next) = ($row.min(last_row), first);
                while next < columns.end.min(first + strip) {
                    let $column = next.min(last_column);
                    next += $width;
                    $work
                }
            }
        }
    };
}

impl Product<'_> {
    /// Chooses tiles that keep eight or more sums in flight, which hides the latency of adding.
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, nonzeros: &mut Nonzeros, sparse: bool) {
        let (lanes, columns) = (S::f32s::LEN, self.columns);
        // 512-bit vectors come with 32 registers, and outrun the cache unless rows share each load.
        let is_wide = lanes >= 16;
        let vectors = columns / lanes;
        if vectors >= 8
            && (self.rows < 4 || sparse && !is_wide && vectors >= VECTORS_WORTH_SKIPPING)
        {
            self.find(nonzeros);
            let covered = |tile: usize| columns.next_multiple_of(tile * lanes);
            return match vectors >= 10 && covered(10) <= covered(8) {
                true => self.skipping_zeros::<S, S::f32s, 10>(simd, nonzeros),
                false => self.skipping_zeros::<S, S::f32s, 8>(simd, nonzeros),
            };
        }
        match (columns, vectors) {
            (1, _) => self.dense::<S, f32x4<S>, 8, 1, 1>(simd, 0..1),
            (2, _) => self.dense::<S, f32x4<S>, 8, 1, 2>(simd, 0..2),
            (3, _) => self.dense::<S, f32x4<S>, 8, 1, 3>(simd, 0..3),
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
            let mut tile = Tile::<V, ROWS, VECTORS, LANES>::zero(simd);
            for index in 0..self.depth {
                let factors = std::array::from_fn(|offset| self.left(row + offset, index));
                // SAFETY: the index is under `depth`, and the tile lies inside the columns.
                unsafe {
                    tile.add(simd, factors, self.right.add(index * self.right_stride + column))
                };
            }
            // SAFETY: the tile lies inside the output.
            unsafe { tile.finish(simd, self, row, column) };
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
            for &(offset, factor) in
                &nonzeros.terms[nonzeros.row_starts[row]..nonzeros.row_starts[row + 1]]
            {
                // SAFETY: `find` stored the offset of a row, and the tile lies inside it.
                unsafe { tile.add(simd, [factor], self.right.add(offset as usize + column)) };
            }
            // SAFETY: the tile lies inside the output.
            unsafe { tile.finish(simd, self, row, column) };
        });
    }

    /// Writes every term and advances only past the nonzero ones: a branch would mispredict.
    #[inline(always)]
    fn find(&self, Nonzeros { terms, row_starts }: &mut Nonzeros) {
        assert!(terms.len() >= self.rows * self.depth);
        let mut count = 0;
        for (row, end) in row_starts[1..=self.rows].iter_mut().enumerate() {
            for index in 0..self.depth {
                let factor = self.left(row, index);
                // SAFETY: `count` is at most the number of factors seen before this one.
                unsafe {
                    *terms.get_unchecked_mut(count) = ((index * self.right_stride) as u32, factor)
                };
                count += usize::from(factor.to_bits() != 0);
            }
            *end = count;
        }
    }

    #[inline(always)]
    fn left(&self, row: usize, index: usize) -> f32 {
        // SAFETY: every caller loops inside `rows` and `depth`.
        unsafe { *self.left.add(row * self.left_strides[0] + index * self.left_strides[1]) }
    }
}

#[inline(always)]
fn lanes<S: Simd, V: Vector<S>, const LANES: usize>() -> usize {
    if LANES == ALL { V::LEN } else { LANES }
}

/// Running sums, held in registers. Narrow layers use only the first `LANES` of each vector.
struct Tile<V, const ROWS: usize, const VECTORS: usize, const LANES: usize>([[V; VECTORS]; ROWS]);

// Indexed loops over constants unroll, which is what keeps the sums in registers.
#[allow(clippy::needless_range_loop)]
impl<V, const ROWS: usize, const VECTORS: usize, const LANES: usize> Tile<V, ROWS, VECTORS, LANES> {
    #[inline(always)]
    fn zero<S: Simd>(simd: S) -> Self
    where
        V: Vector<S>,
    {
        Self([[V::splat(simd, 0.0); VECTORS]; ROWS])
    }

    /// # Safety
    /// A vector's worth of lanes must be readable at `source`.
    #[inline(always)]
    unsafe fn load<S: Simd>(simd: S, source: *const f32) -> V
    where
        V: Vector<S>,
    {
        let values = unsafe { std::slice::from_raw_parts(source, lanes::<S, V, LANES>()) };
        match LANES {
            ALL => V::from_slice(simd, values),
            _ => V::from_fn(simd, |lane| values[lane % LANES.max(1)]),
        }
    }

    /// # Safety
    /// The tile's width must be readable at `right`.
    #[inline(always)]
    unsafe fn add<S: Simd>(&mut self, simd: S, factors: [f32; ROWS], right: *const f32)
    where
        V: Vector<S>,
    {
        for vector in 0..VECTORS {
            let values = unsafe { Self::load(simd, right.add(vector * V::LEN)) };
            for row in 0..ROWS {
                self.0[row][vector] += V::splat(simd, factors[row]) * values;
            }
        }
    }

    /// # Safety
    /// The tile must lie inside the product's output when placed at `top` and `left`.
    #[inline(always)]
    unsafe fn finish<S: Simd>(self, simd: S, product: &Product, top: usize, left: usize)
    where
        V: Vector<S>,
    {
        let (zero, lanes) = (V::splat(simd, 0.0), lanes::<S, V, LANES>());
        macro_rules! store_each {
            (|$sum:ident, $column:ident, $cell:ident| $value:expr) => {
                for row in 0..ROWS {
                    for vector in 0..VECTORS {
                        let ($sum, $column) = (self.0[row][vector], left + vector * V::LEN);
                        let $cell = (top + row) * product.columns + $column;
                        let value: V = $value;
                        unsafe {
                            product
                                .out
                                .add($cell)
                                .copy_from_nonoverlapping(value.as_slice().as_ptr(), lanes)
                        };
                    }
                }
            };
        }
        match product.finish {
            Finish::Store => store_each!(|sum, column, cell| sum),
            Finish::Activate(bias, floor, ceiling) => store_each!(|sum, column, cell| {
                let (floor, ceiling) = (V::splat(simd, floor), V::splat(simd, ceiling));
                let value = sum + unsafe { Self::load(simd, bias.as_ptr().add(column)) };
                // Unlike `max`, a comparison treats NaN alike everywhere: it becomes the floor.
                let value = floor.simd_lt(value).select(value, floor);
                ceiling.simd_lt(value).select(ceiling, value)
            }),
            Finish::Gate(outputs, ceiling) => store_each!(|sum, column, cell| {
                let output = unsafe { Self::load(simd, outputs.as_ptr().add(cell)) };
                (zero.simd_lt(output) & output.simd_lt(V::splat(simd, ceiling))).select(sum, zero)
            }),
        }
    }
}
