//! What no run may do, judged from its calls alone.
//!
//! A frame counts as in flight until its swap. On a display the player then waits for the flip before it goes on.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::driver::Budget;
use super::recording::{Event, Recording, VIDEO, draws};

/// For a shader that they cannot run, lima and vc4 raise no GL error. They print one of these and skip the draw.
const COMPLAINTS: [&str; 4] = ["exceeds limit", "gpir:", "ppir:", "Failed to register allocate"];

/// One line for each fault.
pub(super) fn faults(recording: &Recording, budget: Budget) -> String {
    let mut faults = BTreeSet::new();
    if let Some(status) = recording.status.filter(|status| !status.success()) {
        faults.insert(format!("{status}: {}", recording.printed));
    }
    let complaints = recording.printed.lines().filter(|line| COMPLAINTS.iter().any(|words| line.contains(words)));
    faults.extend(complaints.map(|line| format!("a shader is too long: {line}")));
    for (stage, instructions) in recording.shaders().filter(|&(stage, _)| stage != VIDEO) {
        let most = if stage == "fragment" { budget.fragment } else { budget.vertex };
        if instructions > most {
            faults.insert(format!("a shader is too long: {stage} has {instructions} instructions, of at most {most}"));
        }
    }
    let mut gl = Gl::default();
    // `render` ends by reading its picture, which is no part of playing.
    let reads = |event: &Event| matches!(event, Event::Call(name, _) if name == "glReadPixels");
    let end = recording.events.iter().rposition(reads).unwrap_or(recording.events.len());
    for event in &recording.events[..end] {
        faults.extend(gl.follow(event).map(|fault| format!("frame {:4}, {}: {fault}", gl.frame, gl.call.0)));
    }
    faults.extend(gl.undrawn.iter().map(|program| format!("program {program} was linked, but not rehearsed")));
    faults.into_iter().take(20).map(|fault| fault + "\n").collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Object {
    Texture(i32),
    Buffer(i32),
}

/// As much of GL's state as the rules need.
#[derive(Default)]
struct Gl<'a> {
    frame: usize,
    call: (&'a str, [i32; 4]),
    program: i32,
    riding: HashSet<i32>,
    sampling: HashSet<i32>,
    undrawn: HashSet<i32>,
    unit: i32,
    textures: HashMap<i32, i32>,
    /// For each binding point.
    buffers: HashMap<i32, i32>,
    array: i32,
    framebuffer: i32,
    array_buffers: HashMap<i32, Vec<i32>>,
    attachments: HashMap<i32, i32>,
    /// What the work since the last swap reads or draws into.
    in_flight: HashSet<Object>,
    /// The framebuffers drawn into since the last flush, and the jobs that came of that.
    targets: HashSet<i32>,
    jobs: usize,
}

impl<'a> Gl<'a> {
    /// Gives the rule that the event breaks.
    fn follow(&mut self, event: &'a Event) -> Option<String> {
        let is_playing = self.frame > 0;
        match *event {
            Event::Call(ref name, arguments) => {
                if matches!(self.call.0, "glFlush" | "eglSwapBuffers") {
                    (self.targets, self.jobs) = (HashSet::new(), 0);
                }
                self.call = (name, arguments);
                let written = self.enter().filter(|object| self.in_flight.contains(object));
                written.map(|object| format!("writes into {object:?} while it is in flight"))
            }
            Event::Linked { program, rides, samples, .. } => {
                self.riding.extend(rides.then_some(program));
                self.sampling.extend(samples.then_some(program));
                self.undrawn.insert(program);
                (is_playing && !rides).then(|| "links a still shader while playing".into())
            }
            // Tracks in vertices combine in too many ways to compile ahead. They may when their plan arrives.
            Event::Compiled { ref stage, .. } => {
                let (name, [_, indices, ..]) = self.call;
                let is_rehearsal = name == "glDrawElements" && indices == 3 && self.riding.contains(&self.program);
                (is_playing && name != "glLinkProgram" && !is_rehearsal)
                    .then(|| format!("compiles a {stage} shader while playing"))
            }
            Event::Error(ref message) => Some(message.clone()),
            Event::Job(_) => {
                self.jobs += 1;
                // Before the first frame, they may be those of a context that is closing.
                (is_playing && self.jobs > self.targets.len()).then(|| "splits a job".into())
            }
        }
    }

    /// Applies the latest call, and gives what it writes into.
    fn enter(&mut self) -> Option<Object> {
        let (name, [first, second, _, fourth]) = self.call;
        let bound = |bindings: &HashMap<i32, i32>, point: i32| bindings.get(&point).copied().unwrap_or(0);
        match name.trim_end_matches("OES") {
            "eglSwapBuffers" => (self.frame, self.in_flight) = (self.frame + 1, HashSet::new()),
            "eglCreateContext" => *self = Self::default(),
            "glUseProgram" => self.program = first,
            "glActiveTexture" => self.unit = first - glow::TEXTURE0 as i32,
            "glBindTexture" => _ = self.textures.insert(self.unit, second),
            "glBindVertexArray" => self.array = first,
            "glBindFramebuffer" => self.framebuffer = second,
            "glFramebufferTexture2D" => _ = self.attachments.insert(self.framebuffer, fourth),
            "glBindBuffer" => {
                self.buffers.insert(first, second);
                self.array_buffers.entry(self.array).or_default().push(second);
            }
            "glDeleteVertexArrays" => _ = self.array_buffers.remove(&first),
            "glDeleteTextures" => _ = self.in_flight.remove(&Object::Texture(first)),
            "glDeleteBuffers" => _ = self.in_flight.remove(&Object::Buffer(first)),
            name if draws(name) => self.draw(name != "glClear"),
            name if ["TexImage", "TexSubImage", "GenerateMipmap"].iter().any(|part| name.contains(part)) => {
                return Some(Object::Texture(bound(&self.textures, self.unit)));
            }
            name if ["BufferData", "BufferSubData", "MapBuffer"].iter().any(|part| name.contains(part)) => {
                return Some(Object::Buffer(bound(&self.buffers, first)));
            }
            _ => {}
        }
        None
    }

    fn draw(&mut self, runs_program: bool) {
        self.targets.insert(self.framebuffer);
        self.in_flight.extend(self.attachments.get(&self.framebuffer).copied().map(Object::Texture));
        if runs_program {
            self.undrawn.remove(&self.program);
            self.in_flight.extend(self.array_buffers[&self.array].iter().copied().map(Object::Buffer));
            if self.sampling.contains(&self.program) {
                self.in_flight.extend(self.textures.values().copied().map(Object::Texture));
            }
        }
    }
}

#[test]
fn each_kind_of_stall_is_found() {
    let start = "program 1 0 1, glUseProgram 1, glBindTexture 3553 5, glBindVertexArray 2, glBindBuffer 34962 7, \
                 glDrawElements 4 3, eglSwapBuffers 0";
    for (calls, fault) in [
        ("glDrawElements 4 6, glFlush 0, job 0, eglSwapBuffers 0, glTexSubImage2D 3553", None),
        ("glDrawElements 4 3, glFlush 0, glTexSubImage2D 3553", Some("writes into Texture(5)")),
        ("glDrawElements 4 3, glBufferSubData 34962", Some("writes into Buffer(7)")),
        ("glDrawElements 4 6, glClear 256, job 0, glFlush 0, job 0", Some("splits a job")),
        ("glDrawElements 4 6, message 0 MESA_SHADER_FRAGMENT shader: 2 inst", Some("compiles a fragment shader")),
        ("program 2 0 0, glUseProgram 2, glDrawElements 4 3", Some("links a still shader")),
        ("program 2 1 0", Some("not rehearsed")),
    ] {
        let log: String = start.split(", ").chain(calls.split(", ")).map(|line| format!("@{line}\n")).collect();
        let found = faults(&Recording::parse(&log, None), super::LIMA.budget);
        assert!(fault.map_or(found.is_empty(), |fault| found.contains(fault)), "{calls}: {found}");
    }
}
