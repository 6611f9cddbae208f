//! Unlike things are never added up unasked.

use super::{Candidate, Guesser, Standing};
use crate::dice::Dice;
use crate::sheet::block::Block;
use crate::sheet::cell::Cell;
use crate::sheet::groups::{differ_plainly, groups_of, lines_by_name};
use crate::sheet::options::Direction::Across;
use crate::sheet::pointing::Pointing;
use crate::sheet::vocabulary::{HeadingKind, Role, kind_of, names_dice, plain_role, role_of};

/// Two names could be a forecast and a result. This many suggest pupils.
const FEWEST_PUPILS: usize = 3;
const MOST_OFFERED_ALONE: usize = 6;

impl Guesser<'_> {
    /// The candidate, and each of the `block`'s lines alone if they may be unlike.
    pub(super) fn unless_unlike(&self, whole: Candidate, block: &Block) -> Vec<Candidate> {
        let is_told = self.told.lines(block.direction).is_some();
        let block = &headed_by_any_dice(block);
        let Some(mut named) =
            lines_by_name(block).filter(|_| !is_told && !self.are_alike(&whole.pointing, block))
        else {
            return vec![whole];
        };
        named.sort_by_key(|(name, _)| !name.parse::<Dice>().is_ok_and(|it| it == *self.task.dice));

        // Of many, the first or the last is the likeliest to be something else.
        let without = |end: Option<usize>| block.lines_where(|it| Some(it) != end);
        let most = [block.lines.last(), block.lines.first()].map(without);
        let is_pair = named.len() == 2;
        let each = named
            .into_iter()
            .take(MOST_OFFERED_ALONE)
            .map(|(_, lines)| lines);
        let parts = most
            .into_iter()
            .filter(|_| !is_pair)
            .chain(each)
            .map(|lines| {
                let data = block.with_lines(lines.iter()).area();
                let part = Block::of(self.grid, &data, whole.pointing.way());
                let pointing = Pointing::of(whole.pointing.layout, &part);
                Candidate::of(pointing, self.grid, self.task)
            });

        // A line that does not fit is a fault of the whole, which has been noted there.
        let mut all: Vec<Candidate> = parts.filter(Candidate::fits).collect();
        all.insert(if is_pair { all.len() } else { 0 }, whole.clone());
        all.into_iter()
            .map(|it| it.at_best(whole.standing.max(Standing::Doubtful)))
            .collect()
    }

    fn are_alike(&self, pointing: &Pointing, block: &Block) -> bool {
        let headings: Vec<_> = block
            .lines
            .iter()
            .map(|line| block.heading(line))
            .take(1000)
            .collect();
        let names = lines_by_name(block).map_or(0, |it| it.len());
        let kinds: Vec<HeadingKind> = headings.iter().map(|it| kind_of(*it)).collect();
        // "A, B" are a series, and "x, n" are not.
        let letters = Vec::from_iter(
            headings
                .iter()
                .filter_map(|it| it.word().filter(|it| it.len() == 1)?.bytes().next()),
        );
        let are_one_kind = kinds.iter().all(|kind| *kind == kinds[0])
            && letters.windows(2).all(|it| it[0].abs_diff(it[1]) <= 1);

        match role_of(block.corner()) {
            _ if headings.iter().any(|it| names_dice(*it)) => false,
            _ if headings.iter().all(|it| !it.is_word()) => true,
            // Above rolls, "Name" heads its own column, and says nothing of the others.
            Some(Role::Label) if pointing.layout.holds_counts() || block.direction == Across => {
                true
            }
            Some(Role::Die) if names < block.line_count() => false,
            _ if are_one_kind && kinds[0] != HeadingKind::Name => true,
            _ => {
                let is_a_name = |it: &Cell| {
                    it.is_filled()
                        && !it.to_string().contains('?')
                        && matches!(plain_role(*it), None | Some(Role::Extreme))
                };
                let plain_names = kinds.iter().filter(|it| **it == HeadingKind::Name).count();
                let are_names = headings.iter().all(is_a_name) && 2 * plain_names >= kinds.len();
                let groups = groups_of(pointing, block, self.task);
                names >= FEWEST_PUPILS
                    && are_names
                    && !groups.is_empty()
                    && !differ_plainly(&groups)
            }
        }
    }
}

/// Where the lines say which dice were rolled, that tells them apart before any name does.
fn headed_by_any_dice<'a>(block: &Block<'a>) -> Block<'a> {
    let (line, first) = (block.lines.first().unwrap_or(0), block.places.first());
    let mut before = (0..first.unwrap_or(0)).filter(|it| names_dice(block.cell(line, *it)));
    let differs = |place: &usize| {
        block
            .lines
            .iter()
            .any(|it| block.cell(it, *place) != block.cell(line, *place))
    };
    Block {
        headings: before.find(differs).or(block.headings),
        ..block.clone()
    }
}
