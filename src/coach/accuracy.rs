//! The accuracy of a move and of a game, from 0 to 100, by Lichess's formulas.

/// A move's weight is how much the chances swing in a window of plies, held within these bounds.
const LEAST_WEIGHT: f32 = 0.5;
const MOST_WEIGHT: f32 = 12.0;
const NARROWEST_WINDOW: usize = 2;
const WIDEST_WINDOW: usize = 8;

pub fn of_move(loss: f32) -> f32 {
    (103.1668 * (-0.04354 * loss).exp() - 3.1669).clamp(0.0, 100.0)
}

fn standard_deviation(values: &[f32]) -> f32 {
    let count = values.len() as f32;
    let mean = values.iter().sum::<f32>() / count;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / count).sqrt()
}

/// The window ends with the position after the move. The first moves share the first whole window.
fn weight(chances: &[f32], ply: usize) -> f32 {
    let plies = chances.len() - 1;
    let width = (plies / 10).clamp(NARROWEST_WINDOW, WIDEST_WINDOW);
    let start = (ply + 2).saturating_sub(width);
    standard_deviation(&chances[start..start + width]).clamp(LEAST_WEIGHT, MOST_WEIGHT)
}

/// The mean of a harmonic and a weighted mean. `chances` are one side's in every position, and `losses` those of one
/// player's moves, each with its ply. `None` if they have none.
pub fn of_game(chances: &[f32], losses: &[(usize, f32)]) -> Option<f32> {
    if losses.is_empty() {
        return None;
    }
    let mut weights = 0.0;
    let mut weighted_sum = 0.0;
    let mut inverse_sum = 0.0;
    for &(ply, loss) in losses {
        let accuracy = of_move(loss);
        weights += weight(chances, ply);
        weighted_sum += weight(chances, ply) * accuracy;
        inverse_sum += 1.0 / accuracy.max(1.0);
    }
    let harmonic_mean = losses.len() as f32 / inverse_sum;
    Some((weighted_sum / weights + harmonic_mean) / 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_blunder_costs_far_more_than_its_share_of_the_moves() {
        // Nine exact moves of weight 0.5, and one that loses 40 points, of weight 12 and accuracy 14.91.
        let mut chances = vec![50.0; 19];
        chances.extend([10.0; 2]);
        let losses: Vec<(usize, f32)> = (0..20).step_by(2).map(|ply| (ply, chances[ply] - chances[ply + 1])).collect();
        let weighted = (4.5 * 100.0 + 12.0 * 14.91) / 16.5;
        let harmonic = 10.0 / (0.09 + 1.0 / 14.91);
        assert!((of_game(&chances, &losses).unwrap() - (weighted + harmonic) / 2.0).abs() < 0.05);
    }
}
