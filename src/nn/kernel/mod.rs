//! The one matrix product, for wasm SIMD and native vectors alike.
//!
//! Every sum starts at +0 and runs in index order, with no fused multiply-add, and SIMD lanes lie
//! across outputs. So the vector width, the tile and the skipping of zeros never change a bit.

mod nonzeros;
mod product;
mod tile;

use fearless_simd::{Level, dispatch};
use ndarray::{ArrayView2, ArrayViewMut2};

use nonzeros::Nonzeros;
use product::Product;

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

impl Kernel {
    /// A kernel with the widest vectors that this CPU has, for left matrices of up to
    /// `rows` × `columns`, either way round.
    pub fn new(rows: usize, columns: usize) -> Self {
        Self::at_level(Level::new(), rows, columns)
    }

    /// The same with a chosen instruction set.
    pub fn at_level(level: Level, rows: usize, columns: usize) -> Self {
        Self { level, nonzeros: Nonzeros::new(rows, columns) }
    }

    /// `out = finish(left · right)`. Rows or columns of `left`, rows of `right` and all of `out` must
    /// be contiguous.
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
        assert!(rows.min(depth) <= 1 || left.strides().contains(&1));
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
