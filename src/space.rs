//! What an agent sees and does, and how those numbers are scaled for its networks.

use serde::{Deserialize, Serialize};

use crate::{ErrorKind, Result, error::ensure, nn::Mlp};

/// No observation, bound or scale may lie beyond ± this.
pub const LARGEST_VALUE: f32 = 1e9;

pub(crate) fn numbered(stem: &str, count: usize) -> Vec<String> {
    (0..count).map(|index| format!("{stem}{index}")).collect()
}

/// How a network sees an observation: x = (observation − offset) × scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Observations {
    /// What each number is.
    pub names: Vec<String>,
    /// Subtracted first.
    pub offset: Vec<f32>,
    /// Then multiplied by this.
    pub scale: Vec<f32>,
}

impl Observations {
    /// Numbers that are centred on 0, each with its name and scale.
    pub fn scaled(inputs: &[(&str, f32)]) -> Self {
        let (names, scale) = inputs.iter().map(|&(name, scale)| (name.to_owned(), scale)).unzip();
        Self { names, offset: vec![0.0; inputs.len()], scale }
    }

    /// Numbers that have no names but their indices, unscaled.
    pub fn numbered(count: usize) -> Self {
        Self {
            names: numbered("observation", count),
            offset: vec![0.0; count],
            scale: vec![1.0; count],
        }
    }

    /// Turns a raw observation into a network's input, in place.
    #[inline(always)]
    pub fn normalise(&self, observation: &mut [f32]) {
        for (value, (offset, scale)) in
            observation.iter_mut().zip(self.offset.iter().zip(&self.scale))
        {
            *value = (*value - offset) * scale;
        }
    }
}

/// How a network's output, in −1..1, becomes a real action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Actions {
    /// What each number is.
    pub names: Vec<String>,
    /// The action at −1.
    pub low: Vec<f32>,
    /// The action at 1.
    pub high: Vec<f32>,
}

impl Actions {
    /// Actions that each run from `-limit` to `limit`.
    pub fn within(names: &[impl ToString], limit: f32) -> Self {
        let names: Vec<_> = names.iter().map(ToString::to_string).collect();
        Self { low: vec![-limit; names.len()], high: vec![limit; names.len()], names }
    }

    /// Actions that have no names but their indices, if these are sound bounds.
    pub fn numbered(low: &[f32], high: &[f32]) -> Result<Self> {
        let (most, mut pairs) = (Mlp::MAX_WIDTH, low.iter().zip(high));
        let fits = low.len() == high.len() && (1..=most).contains(&low.len());
        let is_sound = |(low, high): (&f32, &f32)| {
            -LARGEST_VALUE <= *low && low < high && *high <= LARGEST_VALUE
        };
        ensure!(fits && pairs.all(is_sound), BadBounds { most });
        Ok(Self { names: numbered("action", low.len()), low: low.into(), high: high.into() })
    }

    /// Refuses a real action that is not within the bounds, give or take their last digit.
    pub fn check(&self, action: &[f32]) -> Result<()> {
        let count = self.names.len();
        let fits = action.len() == count && action.iter().all(|value| value.is_finite());
        ensure!(fits, NotNumbers { argument: "action", count });
        for (index, (&given, (&low, &high))) in
            action.iter().zip(self.low.iter().zip(&self.high)).enumerate()
        {
            if given < low.next_down() || given > high.next_up() {
                return Err(ErrorKind::OutOfBounds { index, given, low, high }.into());
            }
        }
        Ok(())
    }

    /// Writes the output that a real action stands for.
    pub fn normalise(&self, action: &[f32], output: &mut [f32]) {
        for ((x, action), (low, high)) in
            output.iter_mut().zip(action).zip(self.low.iter().zip(&self.high))
        {
            *x = (2.0 * (action - low) / (high - low) - 1.0).clamp(-1.0, 1.0);
        }
    }

    /// As [`Self::realise`], and never rounded past a bound.
    pub fn realise_within(&self, output: &[f32], action: &mut [f32]) {
        self.realise(output, action);
        action.iter_mut().zip(&self.high).for_each(|(action, &high)| *action = action.min(high));
    }

    /// Writes the real action for a network's `output`.
    #[inline(always)]
    pub fn realise(&self, output: &[f32], action: &mut [f32]) {
        for ((action, x), (low, high)) in
            action.iter_mut().zip(output).zip(self.low.iter().zip(&self.high))
        {
            *action = low + (x + 1.0) / 2.0 * (high - low);
        }
    }
}
