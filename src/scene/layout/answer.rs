//! How large an item would be in a given room.

use taffy::{AvailableSpace, RequestedAxis, Size};

use super::css::size;
use super::{Place, solver};
use crate::scene::sizing::loose;
use crate::scene::{Context, Footprint, ItemId, Length, Room, Scene, Unready};
use crate::units::{Time, Vec2};

/// More than a still layout asks. An animated size would add answers for ever.
const MOST_KEPT: usize = 32;

/// About an item's content and padding. Its own width, height and their limits are its container's business.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Question {
    pub(super) known: Size<Option<f32>>,
    pub(super) definite: Size<bool>,
    pub(super) room: Size<AvailableSpace>,
    pub(super) axis: RequestedAxis,
    pub(super) parent_width: f32,
    pub(super) wants_baseline: bool,
}

impl Question {
    /// About an item that has this box.
    pub(super) fn of(place: Place) -> Self {
        let sides = size(place.size.to_array());
        Self {
            known: sides.map(Some),
            definite: size(place.definite),
            room: sides.map(AvailableSpace::Definite),
            axis: RequestedAxis::Both,
            parent_width: place.parent_width,
            wants_baseline: false,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Answer {
    pub(super) size: Vec2,
    /// That of its first line of text, from its top.
    pub(super) baseline: Option<f32>,
}

/// All that an item has told its container.
#[derive(Default)]
pub(super) struct Answers {
    given: Vec<(Question, Result<Answer, Unready>)>,
    last_asked: Time,
    /// Whether some were dropped, so that it cannot tell what its container believes.
    has_gaps: bool,
}

impl Answers {
    fn to(&self, question: Question) -> Option<Result<Answer, Unready>> {
        self.given.iter().find(|(asked, _)| *asked == question).map(|&(_, answer)| answer)
    }

    pub(super) fn has_failure(&self) -> bool {
        self.given.last().is_some_and(|(_, answer)| *answer == Err(Unready::Failed))
    }
}

impl Scene {
    /// The size of a container outside any layout, whose missing sides follow its children, up to the width `room`.
    pub(in crate::scene) fn hugging_size(
        &mut self,
        id: ItemId,
        start: Time,
        known: [Option<f32>; 2],
        room: f32,
    ) -> Result<Vec2, Unready> {
        self.refresh(id, start)?;
        let question = Question {
            known: size(known),
            definite: size([true; 2]),
            room: size([AvailableSpace::Definite(room), AvailableSpace::MaxContent]),
            axis: RequestedAxis::Both,
            parent_width: room,
            wants_baseline: false,
        };
        self.ask(id, question).map(|answer| answer.size)
    }

    pub(super) fn ask(&mut self, id: ItemId, question: Question) -> Result<Answer, Unready> {
        let (question, member) = (self.essence(id, question), self.member(id));
        if let Some(answer) = member.answers.to(question) {
            return answer;
        }
        if member.is_hollow || self.slots[id].is_stale {
            let start = self.member(id).start;
            self.refresh(id, start)?;
        }
        self.work_out_once(id, question)
    }

    fn work_out_once(&mut self, id: ItemId, question: Question) -> Result<Answer, Unready> {
        let (question, now) = (self.essence(id, question), self.moment.now);
        if let Some(answer) = self.member(id).answers.to(question) {
            return answer;
        }
        let answer = self.work_out(id, question);
        let answers = &mut self.member(id).answers;
        if std::mem::replace(&mut answers.last_asked, now) != now && answers.given.len() > MOST_KEPT {
            (answers.given, answers.has_gaps) = (Vec::new(), true);
        }
        answers.given.push((question, answer));
        answer
    }

    /// Asks an item all that it has been asked before, and notes whether it now says anything else.
    pub(super) fn check_answers(&mut self, id: ItemId) -> Result<(), Unready> {
        let old = std::mem::take(&mut self.member(id).answers);
        let first_change = old.given.iter().find_map(|&(question, answer)| match self.work_out_once(id, question) {
            Err(Unready::Loading) => Some(Err(Unready::Loading)),
            new => (new != answer).then_some(Ok(())),
        });
        let member = self.member(id);
        if first_change == Some(Err(Unready::Loading)) {
            member.answers = old;
            return Err(Unready::Loading);
        }
        member.has_changed |= first_change.is_some() || old.has_gaps;
        Ok(())
    }

    /// `question` without what cannot matter to this item, so that more questions are the same.
    fn essence(&mut self, id: ItemId, question: Question) -> Question {
        let (Question { known, definite, room, .. }, layout) = (question, self.member(id).outer.layout.as_deref());
        let wraps_downwards = layout.is_some_and(|layout| layout.wrap && layout.flow.axis() == Some(1));
        let is_relative = |side: &Length| matches!(side, Length::Percent(_));
        let room = size([room.width, if wraps_downwards { room.height } else { AvailableSpace::MaxContent }]);
        Question {
            definite: definite.zip_map(known, |definite, known| definite || known.is_none() || layout.is_none()),
            room: known.zip_map(room, |known, room| known.map_or(room, AvailableSpace::Definite)),
            axis: if layout.is_some() { question.axis } else { RequestedAxis::Both },
            parent_width: match layout.is_some_and(|layout| layout.padding.iter().any(is_relative)) {
                true => question.parent_width,
                false => 0.0,
            },
            ..question
        }
    }

    fn work_out(&mut self, id: ItemId, question: Question) -> Result<Answer, Unready> {
        let member = self.member(id);
        if member.outer.layout.is_none() {
            return self.measure_content(id, question);
        }
        let is_intrinsic = question.axis == RequestedAxis::Horizontal && !question.room.width.is_definite();
        if question.known.width.is_some() || is_intrinsic {
            let children = if member.outer.has_pages() { Vec::new() } else { member.children.clone() };
            return solver::measure(self, id, &children, question);
        }
        // As in CSS the width comes first, and keeps to the room if it can. Taffy would let it overflow.
        let mut width_in = |width| {
            let room = Size { width, ..question.room };
            let question = Question { room, axis: RequestedAxis::Horizontal, wants_baseline: false, ..question };
            self.work_out_once(id, question).map(|answer| answer.size.x)
        };
        let width = match question.room.width {
            AvailableSpace::Definite(room) => match width_in(AvailableSpace::MaxContent)? {
                most if most <= room => most,
                most => most.min(room.max(width_in(AvailableSpace::MinContent)?)),
            },
            space => width_in(space)?,
        };
        if question.axis == RequestedAxis::Horizontal {
            return Ok(Answer { size: Vec2::X * width, baseline: None });
        }
        let question = Question { known: Size { width: Some(width), ..question.known }, ..question };
        self.work_out_once(id, question).map(|answer| Answer { size: answer.size.with_x(width), ..answer })
    }

    fn measure_content(&mut self, id: ItemId, question: Question) -> Result<Answer, Unready> {
        let (known, outer) = ([question.known.width, question.known.height], &self.member(id).outer);
        let is_picture = outer.footprint == Footprint::Picture;
        let with_known = |size: Vec2| Vec2::new(known[0].unwrap_or(size.x), known[1].unwrap_or(size.y));
        // Its file need not be opened for this.
        if let (true, [Some(Length::Units(width)), Some(Length::Units(height))]) =
            (is_picture, outer.sides.map(|side| side.length()))
        {
            return Ok(Answer { size: with_known(Vec2::new(width, height)), baseline: None });
        }
        let room = match question.room.width {
            AvailableSpace::MinContent => Room::Least,
            AvailableSpace::MaxContent => Room::Most,
            AvailableSpace::Definite(width) => Room::Width(width.max(0.0)),
        };
        let (kind, scale) = (self.slots[id].kind.clone(), self.root_setting.scale);
        let mut context = Context { scene: self, id, scale, leases: Vec::new(), wake: Time::NEVER };
        let measured =
            kind.content_size(&mut context, if is_picture { known } else { known.map(|side| side.map(loose)) }, room);
        let size = measured.map(|measured| with_known(measured.unwrap_or_default()));
        let baseline = size.and_then(|size| {
            if question.wants_baseline { kind.baseline(&mut context, size.map(loose)) } else { Ok(None) }
        });
        let leases = context.leases;
        if !leases.is_empty() {
            self.member(id).leases = leases;
        }
        Ok(Answer { size: size?, baseline: baseline? })
    }
}
