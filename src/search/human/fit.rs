//! Fits the move model to people's games, by stochastic gradient descent on the likelihood of the moves played.

use super::features::{INPUTS, ModelInputs, model_inputs};
use super::net::{HIDDEN, Layer, Net, softmax};
use crate::rules::{Game, Move};
use crate::search::run;

const EPOCHS: usize = 4;
/// At the start. It falls evenly to 0.
const LEARNING_RATE: f32 = 0.004;
/// Shrinks the rows of a position's inputs as they are used, since those can learn single games by heart.
const WEIGHT_DECAY: f32 = 0.004;
/// The width of the range, around 0, from which the first weights are drawn.
const INITIAL_SPREAD: f32 = 0.08;
/// The output's weights are this and its negative by turns. They are not learnt: a hidden unit can scale itself.
const OUTPUT_WEIGHT: f32 = 0.25;
/// Nothing is learnt from a move that was not played and is already no likelier than this.
const NEGLIGIBLE_PROBABILITY: f32 = 0.002;

/// A position in which there was a choice.
pub struct Example {
    inputs: ModelInputs,
    /// The index of the move that was played.
    chosen: usize,
}

impl Example {
    fn new(game: &Game, played: Move, rating: u16) -> Option<Example> {
        let inputs = run(async |meter| model_inputs(game, rating, meter).await)?;
        if inputs.moves.len() < 2 {
            return None;
        }
        let chosen = inputs.moves.iter().position(|candidate| candidate.mv == played)?;
        Some(Example { inputs, chosen })
    }
}

/// `ratings` are White's and Black's.
pub fn examples(whole: &Game, ratings: [u16; 2]) -> Vec<Example> {
    let Some((start, _)) = whole.plies().next() else { return Vec::new() };
    let mut game = Game::new(start.clone());
    let mut examples = Vec::new();
    for &played in whole.moves() {
        let rating = ratings[game.position().turn() as usize];
        if let Some(example) = Example::new(&game, played, rating) {
            examples.push(example);
        }
        game.replay(played);
    }
    examples
}

/// The same examples always give the same weights. Gives the contents of the model's file.
pub fn fit(mut examples: Vec<Example>) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(1);
    let rows = (0..INPUTS).map(|_| std::array::from_fn(|_| (random.f32() - 0.5) * INITIAL_SPREAD)).collect();
    let output = std::array::from_fn(|unit| if unit % 2 == 0 { OUTPUT_WEIGHT } else { -OUTPUT_WEIGHT });
    let mut net = Net { rows, output };
    for epoch in 0..EPOCHS {
        random.shuffle(&mut examples);
        for (index, example) in examples.iter().enumerate() {
            let progress = (epoch as f32 + index as f32 / examples.len() as f32) / EPOCHS as f32;
            learn(&mut net, example, LEARNING_RATE * (1.0 - progress));
        }
    }
    net.to_bytes()
}

fn learn(net: &mut Net, example: &Example, rate: f32) {
    let activations = net.forward(&example.inputs);
    let logits: Vec<f32> = activations.iter().map(|activation| activation.logit).collect();
    let errors = logit_errors(&logits, example.chosen);
    let mut position_step = [0.0; HIDDEN];
    for (index, &error) in errors.iter().enumerate() {
        if error == 0.0 {
            continue;
        }
        let hidden = &activations[index].hidden;
        let step: Layer = std::array::from_fn(|unit| f32::from(hidden[unit] > 0.0) * net.output[unit] * error * rate);
        for &input in &example.inputs.moves[index].inputs {
            scale_and_add(&mut net.rows[usize::from(input)], 1.0, &step);
        }
        scale_and_add(&mut position_step, 1.0, &step);
    }
    for &input in &example.inputs.position {
        scale_and_add(&mut net.rows[usize::from(input)], 1.0 - WEIGHT_DECAY * rate, &position_step);
    }
}

/// The gradient of the log-likelihood in each logit. It sums to 0 even with the negligible moves left out.
fn logit_errors(logits: &[f32], chosen: usize) -> Vec<f32> {
    let error = |probability: f32| if probability > NEGLIGIBLE_PROBABILITY { -probability } else { 0.0 };
    let mut errors: Vec<f32> = softmax(logits).into_iter().map(error).collect();
    let total: f32 = errors.iter().sum();
    errors[chosen] -= total;
    errors
}

fn scale_and_add(row: &mut Layer, scale: f32, step: &Layer) {
    for (weight, change) in row.iter_mut().zip(step) {
        *weight = *weight * scale + change;
    }
}

/// The share of the examples in which the model of these bytes has the chosen move first.
pub fn agreement(bytes: &[u8], examples: &[Example]) -> f64 {
    let net = Net::from_bytes(bytes);
    let agrees = |example: &&Example| {
        let logits = net.logits(&example.inputs);
        logits.iter().all(|&logit| logit <= logits[example.chosen])
    };
    examples.iter().filter(agrees).count() as f64 / examples.len().max(1) as f64
}
