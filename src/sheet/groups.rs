//! The groups, pupils or columns that a reading adds up.

use statrs::function::gamma::checked_gamma_ur;

use super::block::Block;
use super::grid::Grid;
use super::options::{Direction, Layout};
use super::pointing::Pointing;
use super::selection::Indices;
use super::task::Task;
use super::vocabulary::{Role, is_numbered, role_of};
use crate::dice::SumRange;
use crate::experiment::{Group, Tally};

/// More are no class, and are not told apart.
const MOST_GROUPS: usize = 200;
/// Like groups would differ so much less often than this.
const PLAINLY_DIFFERENT: f64 = 0.001;

/// The lines of each heading, in the order in which they first come. `None` unless there are several.
pub(super) fn lines_by_name(block: &Block) -> Option<Vec<(String, Indices)>> {
    let mut named: Vec<(String, Indices)> = Vec::new();
    for line in block.lines.iter() {
        let name = block.heading(line).to_string();
        // An empty heading belongs to the one before it, as in a merged cell.
        match named
            .iter()
            .rposition(|(known, _)| *known == name || name.is_empty())
        {
            Some(index) => drop(named[index].1.insert(line)),
            None if named.len() < MOST_GROUPS => named.push((name, [line].into())),
            None => return None,
        }
    }
    (named.len() > 1).then_some(named)
}

/// Each of those, if it can be counted by itself.
pub(super) fn groups_of(pointing: &Pointing, block: &Block, task: &Task) -> Vec<Group> {
    let group = |(name, lines): (String, Indices)| {
        let data = block.with_lines(lines.iter()).area();
        let count = Pointing {
            data,
            ..pointing.clone()
        }
        .count(block.grid, task);
        let name = match name.parse::<i64>() {
            Ok(_) => format!("{} {name}", block.corner()).trim().to_owned(),
            Err(_) => name,
        };
        (count.faults == 0).then(|| Group {
            name,
            tally: count.tally(),
        })
    };
    let groups = lines_by_name(block).into_iter().flatten().map(group);
    groups.collect::<Option<_>>().unwrap_or_default()
}

/// Those that a report should list: the lines of counts, or else the rolls under each name.
pub(super) fn groups_in(pointing: &Pointing, grid: &Grid, task: &Task, all: &Tally) -> Vec<Group> {
    let lines = pointing.block(grid).headed();
    let are_rolls = |block: &Block| {
        let heading = block.heading(block.lines.first().unwrap_or(0));
        let numbers_rolls = |it| matches!(role_of(it), Some(Role::Roll | Role::Outcome));
        numbers_rolls(heading) || numbers_rolls(block.corner()) && is_numbered(heading)
    };
    let across = Block::of(grid, &pointing.data, Direction::Across).headed();
    let ways_to_part = match pointing.layout {
        Layout::Pairs => Vec::new(),
        layout if layout.holds_counts() => vec![lines],
        Layout::Dice => vec![lines.turned().headed()],
        _ => vec![across.clone(), across.turned().headed()],
    };

    let parts = ways_to_part
        .iter()
        .filter(|it| pointing.layout.holds_counts() || !are_rolls(it));
    let add_up = |groups: &Vec<Group>| {
        let tallies = groups.iter().map(|it| &it.tally);
        Tally::sum_of(tallies) == *all && (groups.len() as u64) < all.rolls()
    };
    parts
        .map(|block| groups_of(pointing, block, task))
        .find(add_up)
        .unwrap_or_default()
}

/// Whether they differ from each other by far more than chance would make them.
pub(super) fn differ_plainly(groups: &[Group]) -> bool {
    let all = Tally::sum_of(groups.iter().map(|it| &it.tally));
    let (mut chi_square, mut bands, mut low, mut in_band) = (0.0, 0, i64::MIN / 4, 0);

    // Neighbouring sums are pooled until an average group expects a few rolls of them.
    for (sum, rolls) in all.counts() {
        in_band += rolls;
        if in_band >= 3 * groups.len() as u64 {
            for Group { tally, .. } in groups.iter().filter(|it| it.tally.rolls() > 0) {
                let expected = in_band as f64 * tally.rolls() as f64 / all.rolls() as f64;
                chi_square +=
                    (tally.count(SumRange::between(low, sum)) as f64 - expected).powi(2) / expected;
            }
            (bands, low, in_band) = (bands + 1, sum + 1, 0);
        }
    }
    let freedom = (bands - 1) as f64 * (groups.len() as f64 - 1.0);
    checked_gamma_ur(freedom / 2.0, chi_square / 2.0).is_ok_and(|it| it < PLAINLY_DIFFERENT)
}
