//! The order in which the dice are taken, and the faces that go together.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::state::StateLayout;
use crate::dice::facts::Order;
use crate::dice::{Die, MAX_FACES_LOOKED_AT, Pool, Resolution, Run, SumRange};
use crate::error::{Error, Result};
use crate::text::grouped;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stride {
    DieByDie,
    /// Choosing how many of the dice that are left show each face. Dice that must come in ascending
    /// order always go so.
    FaceByFace,
}

/// Some dice of one group take some moves.
pub(super) struct Layer {
    /// Whether any number of the dice that are left take its one move. Otherwise all of them take
    /// one of its moves.
    pub chooses: bool,
    pub moves: Vec<Move>,
    /// How many dice the group has, and where a key says how many of them have been given a face.
    pub dice: i64,
    pub placed_at: usize,
    /// The weight of all of a die's faces.
    pub total: BigUint,
    pub is_named: bool,
    /// The slots that no later die changes.
    pub settled: Vec<usize>,
    /// Whether no later die can show the faces that have come up so far.
    pub ends_its_faces: bool,
    pub is_last: bool,
    /// If its things are not put back: how many draws from their bag the earlier groups have.
    pub earlier_draws: Option<u64>,
    /// If those are taken kind by kind. Its one move then weighs as much as there are things for it.
    pub bag: Option<Bag>,
}

#[derive(Clone, Copy)]
pub(super) struct Bag {
    /// Where a key says how many of the move's things earlier groups have taken.
    pub taken_at: usize,
    /// Whether a later group draws from those same things.
    pub is_shared: bool,
}

/// A die shows one of some faces that do the same to every fact.
pub(super) struct Move {
    /// Each slot that it changes, and what that sees of it.
    pub looks: Vec<(usize, i64)>,
    /// What they add to the sum. If repeats matter, this is for one face, and they are all alike.
    pub scores: Die,
    /// If repeats matter: which faces these are, and how many. Otherwise `faces` is 1.
    pub class: usize,
    pub faces: i64,
    pub goes_on: bool,
    /// Whether they come die by die from a bag, and so weigh one less each time that they are seen.
    pub stays_out: bool,
}

impl Move {
    /// The weight of so many of its faces, each of which has been `seen` so often.
    pub fn weight_of(&self, faces: i64, seen: i64) -> BigUint {
        let gone = if self.stays_out { seen as u64 } else { 0 };
        (self.scores.total() - gone) * faces as u64
    }
}

impl Layer {
    /// The weight of all the rolls of its group.
    pub fn all_ways(&self) -> BigUint {
        match self.earlier_draws {
            Some(earlier) => (0..self.dice as u64)
                .map(|it| &self.total - (earlier + it))
                .product(),
            None => self.total.pow(self.dice as u32),
        }
    }

    /// Whether it is done in one round, by choosing among the dice.
    pub fn is_one_round(&self) -> bool {
        self.chooses || self.bag.is_some()
    }

    pub fn faces(&self) -> f64 {
        self.moves.iter().map(|it| it.faces as f64).sum()
    }
}

/// Dice that the question cannot tell apart. A die that it names is a group of its own.
struct AlikeDice {
    count: u64,
    /// That of one of its dice.
    place: u64,
    is_named: bool,
    die: Die,
    exploding: Option<SumRange>,
    /// If its things are not put back: the bag's first place, and the draws of its earlier groups.
    bag: Option<(u64, u64)>,
}

impl AlikeDice {
    fn shares_a_bag_with(&self, other: &Self) -> bool {
        self.bag
            .zip(other.bag)
            .is_some_and(|(own, others)| own.0 == others.0)
    }
}

pub(super) fn layers(pools: &[Pool], layout: &StateLayout, stride: Stride) -> Result<Vec<Layer>> {
    let groups = groups(pools, layout);
    if groups
        .iter()
        .map(|it| it.die.face_count())
        .fold(0, u64::saturating_add)
        > 2 * MAX_FACES_LOOKED_AT
    {
        let limit = grouped(2 * MAX_FACES_LOOKED_AT);
        return Err(Error::limit(format!(
            "{limit} faces for a question about faces"
        )));
    }

    if layout.is_in_order {
        return Ok(settling(layers_in_order(pools, &groups, layout)?, layout));
    }

    // Dice that are set against each other go together. Those with names come last, since each of
    // them multiplies the states.
    let ordering = |group: &AlikeDice| {
        let slots = layout
            .slots
            .iter()
            .filter(|it| it.fact.order() != Order::Any);
        Vec::from_iter(
            slots
                .filter(|it| it.fact.places().contains(&group.place))
                .map(|it| &it.fact),
        )
    };
    let are_together = |one: &AlikeDice, next: &AlikeDice| {
        one.shares_a_bag_with(next) || ordering(one).iter().any(|it| ordering(next).contains(it))
    };
    let mut sets: Vec<&[AlikeDice]> = groups.chunk_by(are_together).collect();
    sets.sort_by_key(|set| set.iter().all(|group| group.is_named));

    let mut layers = Vec::new();
    for set in sets {
        let is_ascending = set
            .iter()
            .flat_map(ordering)
            .any(|it| it.order() == Order::Ascending);
        // Cards of one rank are alike but not the same, which only going face by face can follow.
        let has_ranks = layout.thrown.pack.is_some() && layout.most_seen > 0;
        let must_choose = is_ascending || has_ranks || set.iter().any(|it| it.bag.is_some());
        let by_faces =
            must_choose || stride == Stride::FaceByFace && set.iter().any(|it| it.count > 1);
        layers.extend(layers_of_set(set, layout, by_faces, is_ascending));
    }

    Ok(settling(layers, layout))
}

fn layers_in_order(
    pools: &[Pool],
    groups: &[AlikeDice],
    layout: &StateLayout,
) -> Result<Vec<Layer>> {
    // What is left in a bag is told from the faces that were seen, which must all be its own.
    let has_a_bag = groups.iter().any(|it| it.bag.is_some());
    if has_a_bag && pools.len() > 1 || layout.thrown.pack.is_some() && layout.most_seen > 0 {
        return Err(Error::refused(
            "order cannot be counted for a bag beside other things, or beside pairs of cards",
            "ask about the order alone, or name the draws, as in second = third",
        ));
    }
    Ok(layers_of_set(groups, layout, false, false))
}

/// With each slot settled by the last layer that changes it.
fn settling(mut layers: Vec<Layer>, layout: &StateLayout) -> Vec<Layer> {
    for slot in 0..layout.slots.len() {
        let changes_it = |layer: &Layer| {
            layer
                .moves
                .iter()
                .flat_map(|it| &it.looks)
                .any(|it| it.0 == slot)
        };
        let last = layers.iter().rposition(changes_it).unwrap_or(0);
        layers[last].settled.push(slot);
    }
    if let Some(last) = layers.last_mut() {
        (last.is_last, last.ends_its_faces) = (true, true);
    }
    layers
}

fn groups(pools: &[Pool], layout: &StateLayout) -> Vec<AlikeDice> {
    let (mut groups, mut first) = (Vec::new(), 0);
    for pool in pools {
        let places = first..first + pool.count;
        first += pool.count;
        let of_slots = layout.slots.iter().map(|it| it.fact.places());
        let single_dice =
            of_slots.filter(|it| it.end - it.start == 1 && places.contains(&it.start));
        let mut named: Vec<u64> = single_dice.map(|it| it.start).collect();
        named.sort_unstable();
        named.dedup();

        let mut drawn = 0;
        let mut group = |count, place, is_named| {
            drawn += count;
            AlikeDice {
                count,
                place,
                is_named,
                die: pool.settled_die(),
                exploding: pool.exploding_faces(),
                bag: pool
                    .has_dependent_draws()
                    .then_some((places.start, drawn - count)),
            }
        };
        if layout.is_in_order {
            let mut edges = Vec::from_iter(named.iter().flat_map(|it| [*it, it + 1]));
            edges = [&[places.start], &edges[..], &[places.end]].concat();
            edges.dedup();
            let stretches = edges.windows(2);
            groups.extend(stretches.map(|it| group(it[1] - it[0], it[0], named.contains(&it[0]))));
            continue;
        }
        let unnamed = places.clone().find(|place| !named.contains(place));
        groups.extend(unnamed.map(|place| group(pool.count - named.len() as u64, place, false)));
        groups.extend(named.iter().map(|place| group(1, *place, true)));
    }
    groups
}

fn layers_of_set(
    set: &[AlikeDice],
    layout: &StateLayout,
    by_faces: bool,
    is_ascending: bool,
) -> Vec<Layer> {
    let has_repeats = layout.most_seen > 0;
    let merging = match (by_faces, has_repeats) {
        (true, true) => Merging::Never,
        _ if is_ascending => Merging::Neighbours,
        _ => Merging::Any,
    };
    let mut moves = moves_of(set, layout, merging);
    let layer = |index: usize, chooses, moves| Layer {
        chooses,
        moves,
        dice: set[index].count as i64,
        placed_at: layout.length() + if by_faces { index } else { 0 },
        total: set[index].die.total(),
        is_named: set[index].is_named,
        settled: Vec::new(),
        ends_its_faces: false,
        is_last: false,
        earlier_draws: set[index].bag.map(|it| it.1),
        bag: None,
    };
    if !by_faces {
        moves.sort_by_key(|(group, _)| *group);
        let mut moves = moves.into_iter().peekable();
        let mut of_group = |index| {
            Vec::from_iter(std::iter::from_fn(|| {
                Some(moves.next_if(|it| it.0 == index)?.1)
            }))
        };
        return (0..set.len())
            .map(|index| layer(index, false, of_group(index)))
            .collect();
    }

    // The last faces take all the dice that are left, which is far quicker than choosing. So those
    // should be the faces that make the longest rows, and change the fewest facts.
    if merging == Merging::Any && set.iter().any(|it| it.bag.is_some()) {
        // The draws of one class must stay together, since they share its things.
        let idle = moves
            .iter()
            .rfind(|(index, it)| *index == 0 && it.looks.is_empty());
        let idle_class = idle.map(|(_, it)| it.class);
        moves.sort_by_key(|(_, it)| Some(it.class) == idle_class);
    } else if merging == Merging::Any {
        moves.sort_by_key(|(_, it)| (it.scores.face_count(), std::cmp::Reverse(it.looks.len())));
    }
    let mut is_finished = vec![false; set.len()];
    let mut layers: Vec<Layer> = Vec::new();
    let mut later_group = 0;
    for (index, step) in moves.into_iter().rev() {
        let bag = set[index].bag.map(|_| Bag {
            taken_at: layout.length() + set.len(),
            is_shared: later_group > index && set[index].shares_a_bag_with(&set[later_group]),
        });
        later_group = index;
        let ends_its_faces = layers
            .last()
            .is_none_or(|later| later.moves[0].class != step.class);
        let chooses = std::mem::replace(&mut is_finished[index], true);
        layers.push(Layer {
            ends_its_faces,
            bag,
            ..layer(index, chooses, vec![step])
        });
    }
    layers.reverse();
    layers
}

/// Which faces that look the same become one class.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Merging {
    Never,
    Neighbours,
    Any,
}

/// Each with the index of its group, by class, and the classes by their lowest face.
fn moves_of(set: &[AlikeDice], layout: &StateLayout, merging: Merging) -> Vec<(usize, Move)> {
    let watchers: Vec<Watchers> = set
        .iter()
        .map(|group| Watchers::of(group, layout))
        .collect();
    let all_faces = Die::from_runs(set.iter().flat_map(|group| group.die.runs().to_vec()));
    let counts_faces = layout.most_seen > 0 && merging == Merging::Any;
    let alike = |face| layout.thrown.alike(face);

    // Each class has its first face, how many it has, and their scores for each group.
    let mut classes: Vec<(i64, i64, Vec<Vec<Run>>)> = Vec::new();
    let mut by_looks = FxHashMap::<Vec<Option<i64>>, usize>::default();
    let (mut looks, mut last_looks, mut class) = (Vec::new(), Vec::new(), 0);
    for (face, _) in all_faces.faces() {
        looks.clear();
        watchers.iter().for_each(|it| it.describe(face, &mut looks));
        let is_like_last = classes.last().is_some_and(|it| alike(it.0) == alike(face));
        if looks != last_looks || merging == Merging::Never && !is_like_last {
            class = match merging {
                Merging::Any => *by_looks.entry(looks.clone()).or_insert(classes.len()),
                _ => classes.len(),
            };
            last_looks.clone_from(&looks);
        }
        if class == classes.len() {
            classes.push((face, 0, vec![Vec::new(); set.len()]));
        }
        let (_, faces, scores) = &mut classes[class];
        *faces += 1;
        for (watchers, scores) in watchers
            .iter()
            .zip(scores)
            .filter(|_| !counts_faces || *faces == 1)
        {
            watchers.add_score(face, scores);
        }
    }

    let mut moves = Vec::new();
    let mut last_face = None;
    for (own, (face, faces, scores)) in classes.into_iter().enumerate() {
        // The cards of one rank are one class for repeats and straights, whatever else parts them.
        if last_face.replace(alike(face)) != Some(alike(face)) || merging == Merging::Any {
            class = own;
        }
        for (index, scores) in scores
            .into_iter()
            .enumerate()
            .filter(|(_, it)| !it.is_empty())
        {
            let looks = watchers[index].looks(face);
            let step = Move {
                looks: looks
                    .filter_map(|(slot, look)| Some((slot, look?)))
                    .collect(),
                scores: Die::from_runs(scores),
                class,
                faces: if counts_faces { faces } else { 1 },
                goes_on: watchers[index].explodes(face),
                stays_out: layout.is_in_order && set[index].bag.is_some(),
            };
            moves.push((index, step));
        }
    }
    moves
}

/// All that looks at the dice of one group.
struct Watchers<'a> {
    group: &'a AlikeDice,
    layout: &'a StateLayout,
    slots: Vec<usize>,
    /// The index of the addend that they belong to.
    addend: Option<usize>,
}

impl<'a> Watchers<'a> {
    fn of(group: &'a AlikeDice, layout: &'a StateLayout) -> Self {
        let slots = 0..layout.slots.len();
        Self {
            slots: slots
                .filter(|it| layout.slots[*it].fact.places().contains(&group.place))
                .collect(),
            addend: layout
                .addends
                .iter()
                .position(|(_, it)| it.places().contains(&group.place)),
            group,
            layout,
        }
    }

    fn looks(&self, face: i64) -> impl Iterator<Item = (usize, Option<i64>)> {
        self.slots.iter().map(move |&index| {
            let slot = &self.layout.slots[index];
            (index, slot.fact.look(face, slot.wanted))
        })
    }

    fn explodes(&self, face: i64) -> bool {
        self.group
            .exploding
            .is_some_and(|faces| faces.contains(face))
    }

    fn score(&self, face: i64) -> i64 {
        self.addend.map_or(0, |index| {
            let (multiplier, score) = &self.layout.addends[index];
            multiplier * score.look(face, Resolution::EXACT).unwrap_or(0)
        })
    }

    /// Two faces with the same description can go in one class.
    fn describe(&self, face: i64, description: &mut Vec<Option<i64>>) {
        let runs = self.group.die.runs();
        let run = runs.partition_point(|run| run.last < face);
        let has_face = runs.get(run).is_some_and(|run| run.first <= face);
        description.push(has_face.then(|| self.explodes(face).into()));
        if has_face {
            description.extend(self.looks(face).map(|(_, look)| look));
        }
        if has_face && self.layout.most_seen > 0 {
            description.push(Some(run as i64));
        }
        if has_face && (self.layout.most_seen > 0 || self.group.bag.is_some()) {
            description.push(Some(self.score(face)));
        }
    }

    fn add_score(&self, face: i64, scores: &mut Vec<Run>) {
        let Some((_, weight)) = self
            .group
            .die
            .face_from(face)
            .filter(|(own, _)| *own == face)
        else {
            return;
        };
        match (scores.last_mut(), self.score(face)) {
            (Some(run), score) if (run.first, run.last) == (score, score) => run.weight += weight,
            (Some(run), score) if run.last + 1 == score && run.weight == *weight => {
                run.last = score
            }
            (_, score) => scores.push(Run::single(score, weight.clone())),
        }
    }
}
