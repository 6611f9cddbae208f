//! A wait or a race as a board: a square for each state, and an arrow for each way to move.

use super::Mask;
use super::events::brief;
use crate::dice::facts::Order;
use crate::dice::{Dice, Event, Follower, Goal, GoalWatch, NumberTest, Roll, Series};
use crate::distribution::Chain;
use crate::error::Result;
use crate::experiment::play_out;
use crate::number::{Fraction, Probability};
use crate::progress::Progress;
use crate::text::{capitalised, joined, spelled};

const MOST_SQUARES: usize = 14;
/// With more, no arrow is likely to belong to one face.
const MOST_FACES_NAMED: u64 = 12;
/// The token's tour begins again after so many rolls.
const LONGEST_TOUR: usize = 2000;
/// Further than any square of a board is from another.
const OUT_OF_REACH: i64 = 100;

pub(crate) struct Board {
    /// From left to right.
    squares: Vec<(Square, Fraction)>,
    arrows: Vec<(Arrow, Probability)>,
    is_race: bool,
    /// One game after another, really rolled: what each roll shows, and the square that it leads to.
    pub tour: Vec<(String, usize)>,
}

#[derive(Clone)]
pub(crate) struct Square {
    pub name: String,
    pub kind: SquareKind,
    /// The mean of the rest of the wait, or the chance to win.
    pub prospect: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SquareKind {
    Start,
    UnderWay,
    Won,
    Lost,
}

#[derive(Clone)]
pub(crate) struct Arrow {
    pub from: usize,
    pub to: usize,
    /// The one face that takes it, if there is such a face.
    pub face: Option<String>,
    pub chance: String,
}

impl Arrow {
    /// `H: 1/2`.
    pub fn label(&self, with_face: bool) -> String {
        let face = self.face.iter().filter(|_| with_face);
        joined(face.chain([&self.chance]), ": ")
    }
}

/// Which state of a chain a follower is in.
struct Finder<'a> {
    chain: &'a Chain,
    /// Whether states with the same facts differ by their number of rolls.
    counts_rolls: bool,
}

impl Finder<'_> {
    fn all(&self, numbers: &[i64], rolls: u64) -> impl Iterator<Item = usize> {
        self.chain.under_way().filter(move |it| {
            let state = &self.chain.states[*it];
            state.numbers == numbers && (!self.counts_rolls || state.rolls == rolls)
        })
    }

    fn find(&self, follower: &Follower) -> Option<usize> {
        match follower.finish {
            0 => self.all(&follower.numbers(), follower.rolls).next(),
            1 => Some(Chain::WON),
            _ => Some(Chain::LOST),
        }
    }
}

impl Board {
    /// `None` unless the dice are a wait or a race with a few states that can be told apart.
    pub fn of(dice: &Dice, seed: u64, progress: &Progress) -> Result<Option<Self>> {
        let Some((dice, series)) = dice
            .series()
            .filter(|it| it.rolls.is_none())
            .map(as_a_chain(dice))
            .transpose()?
        else {
            return Ok(None);
        };
        let (Some(chain), Some(start)) = (
            Chain::of_series(&series, &dice)?,
            Follower::of(&series, &dice),
        ) else {
            return Ok(None);
        };
        let watches = Vec::from_iter(start.facts().filter_map(|it| it.as_kind::<GoalWatch>()));
        let is_a_bag = dice.bag_that_empties().is_some();
        let finder = Finder {
            chain: &chain,
            counts_rolls: is_a_bag || watches.iter().any(|it| it.goal == Goal::Repeat),
        };
        let has_a_twin = |it: usize| {
            finder
                .all(&chain.states[it].numbers, chain.states[it].rolls)
                .count()
                > 1
        };
        if chain.states.len() > MOST_SQUARES || chain.under_way().any(has_a_twin) {
            return Ok(None);
        }

        let is_of_totals = watches.iter().all(|it| matches!(it.goal, Goal::Total(_)));
        let (order, prospects) = (left_to_right(&chain), chain.prospects(progress)?);
        let place = |state: usize| order.iter().position(|it| *it == state).unwrap_or(0);
        let square = |&state: &usize| {
            let (name, kind) = match state {
                Chain::WON if chain.is_race => ("win".into(), SquareKind::Won),
                Chain::WON => ("done".into(), SquareKind::Won),
                Chain::LOST => ("lose".into(), SquareKind::Lost),
                Chain::START if is_of_totals => ("0".into(), SquareKind::Start),
                Chain::START => ("start".into(), SquareKind::Start),
                _ => (name_of(&chain, state, &start, &dice), SquareKind::UnderWay),
            };
            let prospect = String::new();
            (
                Square {
                    name,
                    kind,
                    prospect,
                },
                prospects[state].clone(),
            )
        };

        let faces = faces_of_arrows(&finder, &start, &dice);
        let mut arrows = Vec::new();
        for (from, state) in chain.states.iter().enumerate() {
            for (to, weight) in &state.moves {
                let mut own = faces.iter().filter(|it| (it.0, it.1) == (from, *to));
                let only = own.next().filter(|_| own.next().is_none());
                let face = only.map(|it| dice.names().in_brief(it.2));
                let arrow = Arrow {
                    from: place(from),
                    to: place(*to),
                    face,
                    chance: String::new(),
                };
                arrows.push((arrow, Probability::new(weight.clone(), state.total())));
            }
        }

        let mut tour = Vec::new();
        play_out(&dice, seed, &start, &mut |roll, follower| {
            let square = finder.find(follower).map_or(0, place);
            tour.push((dice.without_value().roll_in_brief(roll.faces), square));
            tour.len() < LONGEST_TOUR
        });
        Ok(Some(Self {
            squares: order.iter().map(square).collect(),
            arrows,
            is_race: chain.is_race,
            tour,
        }))
    }

    pub fn squares(&self, mask: Mask) -> Vec<Square> {
        let masked = |(square, prospect): &(Square, Fraction)| {
            let decimal = Some(prospect.decimal()).filter(|it| it.is_exact && !self.is_race);
            let figure = mask.reveal(decimal.unwrap_or_else(|| prospect.in_brief()));
            let figure = figure.map(|it| {
                if it.is_exact {
                    it.text
                } else {
                    format!("≈{}", it.text)
                }
            });
            let is_finish = matches!(square.kind, SquareKind::Won | SquareKind::Lost);
            let prospect = if is_finish {
                String::new()
            } else {
                mask.text(figure)
            };
            Square {
                prospect,
                ..square.clone()
            }
        };
        self.squares.iter().map(masked).collect()
    }

    pub fn arrows(&self, mask: Mask) -> Vec<Arrow> {
        let masked = |(arrow, chance): &(Arrow, Probability)| Arrow {
            chance: mask.text(mask.reveal_working(brief(chance))),
            ..arrow.clone()
        };
        self.arrows.iter().map(masked).collect()
    }

    /// What is played, and what the number on a square means.
    pub fn caption(dice: &Dice) -> [String; 2] {
        let Some(Series { event, rival, .. }) = dice.series() else {
            return Default::default();
        };
        let is_of_totals = matches!(event, Event::Goal(it) if matches!(**it, Goal::Total(_)));
        let (event, [one, many]) = (event.in_words(dice), dice.goes());
        let key = match (dice.bag_that_empties(), is_of_totals) {
            (Some(_), _) => "how many were found in the draws so far, and ",
            (_, true) => "a total, and ",
            _ => "",
        };
        match rival {
            Some(rival) => [
                format!(
                    "You win when {event}. You lose when {}.",
                    rival.in_words(dice)
                ),
                format!("Each square has {key}the chance to win from there."),
            ],
            None => [
                format!("{} until {event}.", capitalised(one)),
                format!("Each square has {key}the mean number of {many} still to come."),
            ],
        }
    }
}

/// The dice with the series alone, and that lowered as a chain, even where it needs none to be counted.
fn as_a_chain(dice: &Dice) -> impl Fn(&Series) -> Result<(Dice, Series)> {
    |series| {
        Ok((
            dice.asking(series.clone().value().into())?,
            series.watching(dice)?,
        ))
    }
}

/// Each square is nearer to winning than the one before.
fn left_to_right(chain: &Chain) -> Vec<usize> {
    let distances_to = |finish: usize| {
        let mut all = vec![OUT_OF_REACH; chain.states.len()];
        all[finish] = 0;
        for (from, state) in chain
            .states
            .iter()
            .enumerate()
            .cycle()
            .take(all.len().pow(2))
        {
            all[from] = state
                .moves
                .keys()
                .map(|to| all[*to] + 1)
                .fold(all[from], i64::min);
        }
        all
    };
    let (won, lost) = (distances_to(Chain::WON), distances_to(Chain::LOST));
    let mut order = Vec::from_iter(chain.under_way());
    order.sort_by_key(|it| match chain.is_race {
        true => lost[*it] - won[*it],
        false => chain.states[*it].rolls as i64,
    });
    let first = Some(Chain::LOST).filter(|_| chain.is_race);
    first.into_iter().chain(order).chain([Chain::WON]).collect()
}

/// Each state, a next one, and a face that leads there. There are none unless faces are few, and each
/// does the same whatever has been seen.
fn faces_of_arrows(finder: &Finder, start: &Follower, dice: &Dice) -> Vec<(usize, usize, i64)> {
    let die = dice.pools()[0].1.settled_die();
    let is_plain = start.facts().all(|it| it.order() == Order::AsThrown);
    if dice.count() != 1
        || !dice.without_value().has_fixed_dice()
        || die.face_count() > MOST_FACES_NAMED
        || !is_plain
    {
        return Vec::new();
    }
    let (mut all, mut waiting) = (Vec::new(), vec![(Chain::START, start.clone())]);
    let mut reached = vec![Chain::START, Chain::WON, Chain::LOST];
    while let Some((from, follower)) = waiting.pop() {
        for (face, _) in die.faces() {
            let mut next = follower.clone();
            next.take(Roll::of(dice, &[face]));
            let Some(to) = finder.find(&next) else {
                continue;
            };
            all.push((from, to, face));
            if !reached.contains(&to) {
                reached.push(to);
                waiting.push((to, next));
            }
        }
    }
    all
}

/// What has been gained so far: `HT`, `one 6`, `3 seen`.
fn name_of(chain: &Chain, state: usize, start: &Follower, dice: &Dice) -> String {
    let state = &chain.states[state];
    let (mut numbers, mut names) = (&state.numbers[..], Vec::<String>::new());
    for fact in start.facts() {
        let own = numbers.split_off(..fact.start().len()).unwrap_or_default();
        let name = fact
            .as_kind::<GoalWatch>()
            .map(|it| gained(&it.goal, own, state.rolls, dice));
        names.extend(name.filter(|it| !it.is_empty()));
    }
    // Of `H` and `TH`, the longer says both.
    let all = names.clone();
    names.retain(|name| {
        !all.iter()
            .any(|it| it != name && it.ends_with(name.as_str()) && !it.contains(' '))
    });
    names.dedup();
    match (joined(names, ", "), dice.bag_that_empties()) {
        (name, Some(_)) if name.is_empty() => format!("0 of {}", state.rolls),
        (name, Some(_)) => format!("{name} of {}", state.rolls),
        (name, None) if name.is_empty() => "none".into(),
        (name, None) => name,
    }
}

fn gained(goal: &Goal, state: &[i64], rolls: u64, dice: &Dice) -> String {
    let in_brief = |face: &NumberTest| match face {
        NumberTest::Named(name) => dice.names().in_brief(dice.names().faces_called(name)[0]),
        _ => face.to_string(),
    };
    match goal {
        Goal::Times {
            event, in_a_row, ..
        } => match (state[usize::from(*in_a_row)], event.as_test()) {
            (0, _) => String::new(),
            (times, _) if dice.bag_that_empties().is_some() => times.to_string(),
            (times @ ..=6, Some((_, name @ NumberTest::Named(_)))) => {
                in_brief(name).repeat(times as usize)
            }
            (times, Some((_, faces))) => {
                format!("{} {}", spelled(times as u64), faces.as_faces(times > 1))
            }
            (times, None) => format!("{times} so far"),
        },
        Goal::Faces(faces) => {
            let begun = &faces[..(i64::BITS - state[1].leading_zeros()) as usize];
            let are_letters = faces.iter().all(|it| it.has_names());
            joined(
                begun.iter().map(in_brief),
                if are_letters { "" } else { "," },
            )
        }
        Goal::Run(_) if dice.thrown().pack.is_some() => format!("{} alike", state[1]),
        Goal::Run(_) => {
            let run = std::iter::repeat_n(dice.names().in_brief(state[2]), state[1] as usize);
            joined(run, if dice.names().is_empty() { "," } else { "" })
        }
        Goal::EveryFace => format!("{} seen", state[0]),
        Goal::Repeat => format!("{rolls} seen"),
        Goal::Total(_) => state[1].to_string(),
    }
}
