//! The move model: one hidden layer over the features, which gives each legal move its odds of being played.

use super::features::{INPUTS, ModelInputs};
use crate::bulk;
use std::sync::LazyLock;

pub const HIDDEN: usize = 48;
/// A weight is stored as a signed byte, in steps of this size.
const STEP: f32 = 1.0 / 64.0;

pub type Layer = [f32; HIDDEN];

pub struct Net {
    /// A row for each input.
    pub rows: Vec<Layer>,
    pub output: Layer,
}

/// What the model makes of one move.
pub struct MoveActivation {
    pub hidden: Layer,
    /// The logarithm of the move's odds.
    pub logit: f32,
}

/// Fitted by `xinghua fit-moves`. `docs/opponents.md` has the command, and credits the games.
pub static FITTED: LazyLock<Net> = LazyLock::new(|| Net::from_bytes(bulk::asset!("moves.bin")()));

impl Net {
    pub fn from_bytes(bytes: &[u8]) -> Net {
        let row = |at: usize| std::array::from_fn(|unit| f32::from(bytes[at * HIDDEN + unit].cast_signed()) * STEP);
        Net { rows: (0..INPUTS).map(row).collect(), output: row(INPUTS) }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.rows.iter().chain([&self.output]).flatten();
        weights.map(|weight| ((weight / STEP).round() as i8).cast_unsigned()).collect()
    }

    fn sum(&self, mut sum: Layer, inputs: &[u16]) -> Layer {
        for &input in inputs {
            let row = &self.rows[usize::from(input)];
            sum = std::array::from_fn(|unit| sum[unit] + row[unit]);
        }
        sum
    }

    pub fn forward(&self, inputs: &ModelInputs) -> Vec<MoveActivation> {
        let position = self.sum([0.0; HIDDEN], &inputs.position);
        let mut activations = Vec::with_capacity(inputs.moves.len());
        for candidate in &inputs.moves {
            let hidden = self.sum(position, &candidate.inputs).map(|unit| unit.max(0.0));
            let logit = hidden.iter().zip(&self.output).map(|(unit, weight)| unit * weight).sum();
            activations.push(MoveActivation { hidden, logit });
        }
        activations
    }

    /// The logarithm of each move's odds.
    pub fn logits(&self, inputs: &ModelInputs) -> Vec<f32> {
        self.forward(inputs).iter().map(|activation| activation.logit).collect()
    }
}

/// Probabilities, from logarithms of odds.
pub fn softmax(logits: &[f32]) -> Vec<f32> {
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    let total: f32 = logits.iter().map(|logit| (logit - top).exp()).sum();
    logits.iter().map(|logit| (logit - top).exp() / total).collect()
}
