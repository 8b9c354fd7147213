//! A player that draws only what changed, and only when it expects a change, shows what a full redraw does.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, channel};

use placard::batch::{Batcher, Commit, MotionPath, Pass};
use placard::resource::{Bitmap, Changes, Upload};
use placard::units::{Time, UVec2};

use crate::random::Dice;
use crate::random::scenes::{Kind, Maker, scene};
use crate::screen::{PATHS, Screen, batcher, difference, keep};
use crate::world::World;
use crate::{Round, assert_common, ms, rounds};

const PANEL: UVec2 = UVec2::new(400, 300);
const FRAMES: usize = 30;

type Job = Box<dyn FnOnce(&mut Screen) -> Option<Bitmap> + Send>;

/// A second renderer, which gets each plan from a new batcher and always draws everything.
struct Witness {
    jobs: Sender<Job>,
    answers: Receiver<Option<Bitmap>>,
}

impl Witness {
    fn start() -> Self {
        let ((jobs, inbox), (outbox, answers)) = (channel::<Job>(), channel());
        std::thread::spawn(move || {
            let mut screen = Screen::open(PANEL, 1);
            inbox.into_iter().try_for_each(|job| outbox.send(job(&mut screen)))
        });
        Self { jobs, answers }
    }

    fn ask(&self, job: impl FnOnce(&mut Screen) -> Option<Bitmap> + Send + 'static) -> Option<Bitmap> {
        self.jobs.send(Box::new(job)).unwrap();
        self.answers.recv().unwrap()
    }
}

impl Drop for Witness {
    /// Waits for its context to close, which must not happen while the process exits.
    fn drop(&mut self) {
        self.jobs = channel().0;
        _ = self.answers.recv();
    }
}

fn copy(changes: &Changes) -> Changes {
    let upload = |upload: &Upload| match *upload {
        Upload::Texture { id, size, format } => Upload::Texture { id, size, format },
        Upload::Texels { id, origin, size, ref bytes } => Upload::Texels { id, origin, size, bytes: bytes.clone() },
        Upload::Buffer { .. } | Upload::Evict(_) => unreachable!("textures are only made and filled"),
    };
    Changes { uploads: changes.uploads.iter().map(upload).collect(), releases: changes.releases.clone() }
}

#[derive(Default)]
struct Tally {
    moments: usize,
    slept: usize,
    behind: usize,
    drawn: usize,
    partial: usize,
}

struct Player<'a> {
    screen: &'a mut Screen,
    witness: &'a Witness,
    world: World,
    path: MotionPath,
    batcher: Batcher,
    /// The witness's form of each plan that the screen has yet to reach, by the address of the screen's form.
    waiting: VecDeque<(*const Pass, Commit)>,
}

impl Player<'_> {
    fn commit(&mut self, now: Time) {
        let changes = self.world.textures.take_changes();
        let fresh = batcher(PANEL, self.path).compile(&self.world.graph, now, copy(&changes));
        let commit = self.batcher.compile(&self.world.graph, now, changes);
        self.waiting.push_back((commit.plan.passes.as_ptr(), fresh));
        self.screen.accept(commit);
    }

    /// Does what the render thread would at `now`, and compares the screen with the witness's.
    fn show(&mut self, now: Time, budget: usize, seed: u64, tally: &mut Tally) {
        let renderer = &mut self.screen.renderer;
        let sleeps = !renderer.is_behind() && now < renderer.next_change();
        renderer.catch_up(budget).unwrap();
        let before = renderer.gpu().counts().pixels;
        let drew = !sleeps && renderer.frame(now).unwrap().is_some();
        tally.moments += 1;
        tally.slept += usize::from(sleeps);
        tally.behind += usize::from(renderer.is_behind());
        tally.drawn += usize::from(drew);
        tally.partial += usize::from(drew && renderer.gpu().counts().pixels - before < PANEL.element_product().into());

        let reached = renderer.playhead().unwrap().plan().passes.as_ptr();
        let count = self.waiting.iter().rposition(|&(address, _)| address == reached).map_or(0, |last| last + 1);
        let commits: Vec<Commit> = self.waiting.drain(..count).map(|(_, commit)| commit).collect();
        let expected = self.witness.ask(move |screen| {
            commits.into_iter().for_each(|commit| screen.load(commit));
            Some(screen.whole_picture(now))
        });
        let (drawn, expected) = (renderer.read().unwrap(), expected.unwrap());
        if let Some(difference) = difference(&drawn, &expected, 0) {
            let (path, pictures) = (self.path, keep(seed, &drawn, &expected));
            panic!("{path:?} at {now} (asleep: {sleeps}, drew: {drew}): {difference}\n{}{pictures}", self.world);
        }
    }
}

fn play(screen: &mut Screen, witness: &Witness, round: &mut Round, tally: &mut Tally) {
    let moving = round.random.pick(&[0.0, 0.05, 0.1, 0.3]);
    let kind = Kind { panel: PANEL, largest: 44.0, on_grid: false, translucent: true, moving };
    let (path, editing) = (
        round.random.pick(&PATHS),
        if moving > 0.0 { round.random.pick(&[0.0, 0.4]) } else { round.random.pick(&[0.1, 0.8]) },
    );
    screen.clear();
    witness.ask(|screen| {
        screen.clear();
        None
    });
    let (world, batcher) = (scene(round, kind), batcher(PANEL, path));
    let mut player = Player { screen, witness, world, path, batcher, waiting: VecDeque::new() };
    let mut now = round.start;
    player.commit(now);
    player.show(now, usize::MAX, round.seed, tally);
    for _ in 0..FRAMES {
        let (random, change) = (&mut round.random, player.screen.renderer.next_change());
        let is_near = change > now + ms(1) && change < now + ms(1200);
        now = match random.u8(..6) {
            0 if is_near => change,
            1 if is_near => change - ms(1),
            _ => now + ms(random.pick(&[16, 17, 50, 100, 330, 900])),
        };
        now = player.world.calm_moment(now).unwrap_or(now);
        while random.chance(editing * 0.7) {
            Maker { world: &mut player.world, random, kind, now }.edit();
            if random.bool() {
                player.commit(now);
            }
        }
        if player.batcher.is_due(&player.world.graph, now) {
            player.commit(now);
        }
        player.show(now, random.pick(&[usize::MAX, usize::MAX, 2000, 100, 100]), round.seed, tally);
    }
}

fn check_with(buffers: usize) {
    let (mut screen, witness, mut tally) = (Screen::open(PANEL, buffers), Witness::start(), Tally::default());
    rounds(30, |round| {
        round.random.seed(3 * round.seed + buffers as u64);
        play(&mut screen, &witness, round, &mut tally);
    });
    assert_common("frames were partial", tally.partial, tally.drawn, 0.6);
    assert_common("moments were slept through", tally.slept, tally.moments, 0.05);
    assert_common("moments came amid an upload", tally.behind, tally.moments, 0.01);
}

#[test]
fn one_buffer_shows_what_a_full_redraw_does() {
    check_with(1);
}

#[test]
fn two_buffers_show_what_a_full_redraw_does() {
    check_with(2);
}

#[test]
fn three_buffers_show_what_a_full_redraw_does() {
    check_with(3);
}
