//! What `recorder.c` saw of a run.

use std::process::ExitStatus;

use glow::{DEBUG_TYPE_ERROR, SCISSOR_TEST};

/// What the fake kernel prints, and what vc4 says of it.
const NOISE: [&str; 3] = ["DRM_SHIM: unhandled", "Draw call returned", "Unknown DRM_IOCTL"];

/// Left, bottom, right and top, in pixels from the bottom left.
pub(super) type Area = [i32; 4];

/// What [`Recording::shaders`] calls the fragment stage of a video.
pub(super) const VIDEO: &str = "video fragment";

pub(super) enum Event {
    /// A GL or EGL function with its first arguments, just before it runs.
    Call(String, [i32; 4]),
    /// The program that has just been linked.
    Linked { program: i32, rides: bool, samples: bool, is_video: bool },
    /// The driver has compiled a shader for the GPU.
    Compiled { stage: String, instructions: u32 },
    /// A GL error, whether or not the program asks for it.
    Error(String),
    /// lima or vc4 has given the kernel these tiles to draw.
    Job(Area),
}

#[derive(Default)]
pub(crate) struct Recording {
    /// By placard and by the driver.
    pub(crate) printed: String,
    pub(super) renderer: String,
    pub(super) status: Option<ExitStatus>,
    pub(super) events: Vec<Event>,
}

/// Where one frame drew.
#[derive(Debug, Default)]
pub(super) struct Frame {
    /// For each flush, the box around the scissors of the clears and draws before it.
    pub(super) flushed: Vec<Area>,
    pub(super) jobs: Vec<Area>,
}

impl Recording {
    pub(super) fn parse(log: &str, status: Option<ExitStatus>) -> Self {
        let mut recording = Self { status, ..Self::default() };
        // The last line of a running program may be unfinished.
        for line in log.split_inclusive('\n').filter(|line| line.ends_with('\n')) {
            match line.strip_prefix('@').and_then(|line| line.trim_end().split_once(' ')) {
                Some(("renderer", name)) => recording.renderer = name.into(),
                Some((kind, rest)) => recording.events.extend(Event::parse(kind, rest)),
                None if NOISE.iter().any(|noise| line.starts_with(noise)) => {}
                None => recording.printed += line,
            }
        }
        recording
    }

    /// The stage and the length of each shader that the driver compiled.
    pub(super) fn shaders(&self) -> impl Iterator<Item = (&str, u32)> {
        let video = |event: &Event| {
            if let Event::Linked { program, is_video: true, .. } = *event { Some(program) } else { None }
        };
        let (videos, mut in_use, mut concerned) = (self.events.iter().filter_map(video).collect::<Vec<_>>(), 0, 0);
        self.events.iter().filter_map(move |event| match event {
            Event::Call(name, [program, ..]) => {
                in_use = if name == "glUseProgram" { *program } else { in_use };
                concerned = if name == "glLinkProgram" { *program } else { in_use };
                None
            }
            Event::Compiled { stage, instructions } if stage == "fragment" && videos.contains(&concerned) => {
                Some((VIDEO, *instructions))
            }
            Event::Compiled { stage, instructions } => Some((stage.as_str(), *instructions)),
            _ => None,
        })
    }

    pub(super) fn frames(&self) -> Vec<Frame> {
        const EVERYWHERE: Area = [0, 0, i32::MAX, i32::MAX];
        let (mut frames, mut frame) = (Vec::new(), Frame::default());
        let (mut scissor, mut scissors, mut drawn) = (EVERYWHERE, false, None::<Area>);
        for event in &self.events {
            match event {
                Event::Call(name, [a, b, c, d]) => match name.as_str() {
                    "glScissor" => scissor = [*a, *b, a + c, b + d],
                    "glEnable" | "glDisable" if *a == SCISSOR_TEST as i32 => scissors = name == "glEnable",
                    "glFlush" => frame.flushed.extend(drawn.take()),
                    "eglSwapBuffers" => {
                        frame.flushed.extend(drawn.take());
                        frames.push(std::mem::take(&mut frame));
                    }
                    name if draws(name) => {
                        let new = if scissors { scissor } else { EVERYWHERE };
                        let old = drawn.unwrap_or(new);
                        drawn = Some([old[0].min(new[0]), old[1].min(new[1]), old[2].max(new[2]), old[3].max(new[3])]);
                    }
                    _ => {}
                },
                Event::Job(area) => frame.jobs.push(*area),
                _ => {}
            }
        }
        frames
    }
}

/// Whether the function puts work into a job.
pub(super) fn draws(name: &str) -> bool {
    name == "glClear" || name.starts_with("glDrawElements") || name.starts_with("glDrawArrays")
}

impl Event {
    fn parse(kind: &str, rest: &str) -> Option<Self> {
        let mut words = rest.split(' ');
        let numbers = [(); 4].map(|()| words.next().and_then(|word| word.parse().ok()).unwrap_or(0));
        match kind {
            "job" => Some(Self::Job(numbers)),
            "program" => Some(Self::Linked {
                program: numbers[0],
                rides: numbers[1] != 0,
                samples: numbers[2] != 0,
                is_video: numbers[3] != 0,
            }),
            "message" if numbers[0] == DEBUG_TYPE_ERROR as i32 => Some(Self::Error(rest.split_once(' ')?.1.into())),
            "message" => {
                let (stage, counts) = rest.split_once("MESA_SHADER_")?.1.split_once(" shader: ")?;
                let instructions = counts.split_once(" inst").unwrap().0.parse().unwrap();
                Some(Self::Compiled { stage: stage.to_lowercase(), instructions })
            }
            _ => Some(Self::Call(kind.into(), numbers)),
        }
    }
}
