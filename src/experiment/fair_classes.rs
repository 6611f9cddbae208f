//! The chi-squares of many simulated classes with fair dice, to set a real one among.

use rand_distr::{Binomial, Distribution};

use super::exact_chance::part_of_chi_square;
use super::fit::Test;
use super::roller::generator;

const CLASSES: usize = 1000;
/// With very many groups there are fewer classes, so that they come within a frame or two.
const MOST_DRAWS: usize = 200_000;

impl Test {
    /// Each class makes as many rolls as the real one. They are the same classes every time.
    pub fn fair_classes(&self) -> &[f64] {
        self.fair_classes.get_or_init(|| self.simulated_classes())
    }

    fn simulated_classes(&self) -> Vec<f64> {
        let mut rng = generator(0);
        let all_rolls: u64 = self.groups.iter().map(|(_, observed)| observed).sum();

        let class = |_| {
            let (mut rolls_left, mut expected_left) = (all_rolls, all_rolls as f64);
            let of_group = |&(expected, _): &(f64, u64)| {
                let binomial = Binomial::new(rolls_left, (expected / expected_left).min(1.0));
                let rolls = binomial.map_or(rolls_left, |it| it.sample(&mut rng));
                (rolls_left, expected_left) = (rolls_left - rolls, expected_left - expected);
                part_of_chi_square(expected, rolls)
            };
            self.groups.iter().map(of_group).sum()
        };
        let classes = (MOST_DRAWS / self.groups.len()).clamp(1, CLASSES);
        (0..classes).map(class).collect()
    }
}
