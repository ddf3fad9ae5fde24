//! A running program that cannot block us, fill our memory or outlive us.

use std::io::{self, Read, Write};
use std::process::Stdio;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::Builder;
use std::time::{Duration, Instant};

use ninefold_core::Limits;
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::Fault;

/// An answer's line is this long at most: room for two 25×25 grids and statistics.
const MAX_LINE: usize = 4096;

/// How much of the end of standard error is kept, to explain a crash.
const KEPT_ERRORS: usize = 300;

/// How long a program that has said everything gets to exit.
const GRACE: Duration = Duration::from_millis(200);

/// A program and its children, as one process group or job.
type Group = Arc<Mutex<Box<dyn ChildWrapper>>>;

/// How often a wait looks at the clock and the stop.
const POLL: Duration = Duration::from_millis(10);

static RUNNING: Mutex<Vec<Group>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every running external solver and its children, then exits with `status`.
///
/// They run in process groups of their own, which Ctrl-C does not reach: call this from its handler.
pub fn end_all(status: i32) -> ! {
    // The lock stays held, so that no other thread starts a program.
    let running = lock(&RUNNING);
    running.iter().for_each(|group| drop(lock(group).start_kill()));
    std::process::exit(status)
}

/// A program whose pipes are served by threads. Dropping it ends the program and its children.
pub(super) struct Process {
    child: Group,
    input: Option<Sender<Vec<u8>>>,
    chunks: Receiver<Vec<u8>>,
    errors: Arc<Mutex<Vec<u8>>>,
    output: Vec<u8>,
    lines: usize,
    /// Where the last complete line of `output` ends.
    complete: usize,
}

impl Process {
    pub(super) fn start(words: &[String]) -> Result<Process, Fault> {
        Process::spawn(words).map_err(|error| Fault::NotStarted(format!("{}: {error}", words[0])))
    }

    fn spawn(words: &[String]) -> io::Result<Process> {
        let mut command = CommandWrap::with_new(&words[0], |command| {
            let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
            piped.args(&words[1..]);
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut running = lock(&RUNNING);
        let mut child = command.spawn()?;
        let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let child = Arc::new(Mutex::new(child));
        running.push(Arc::clone(&child));
        drop(running);

        let ((input, pending), (arrived, chunks)) = (channel::<Vec<u8>>(), sync_channel(16));
        let errors = Arc::new(Mutex::new(Vec::new()));
        let (output, kept) = (Vec::new(), Arc::clone(&errors));
        let process =
            Process { child, input: Some(input), chunks, errors, output, lines: 0, complete: 0 };
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::Error::other("its pipes did not open"));
        };
        // Nobody joins these threads: a grandchild that escapes its group may hold a pipe for ever.
        Builder::new().spawn(move || pending.iter().try_for_each(|text| stdin.write_all(&text)))?;
        Builder::new()
            .spawn(move || drain(stdout, |chunk| arrived.send(chunk.to_vec()).is_ok()))?;
        Builder::new().spawn(move || {
            drain(stderr, |chunk| {
                let mut kept = lock(&kept);
                kept.extend(chunk);
                let excess = kept.len().saturating_sub(KEPT_ERRORS);
                kept.drain(..excess);
                true
            });
        })?;
        Ok(process)
    }

    pub(super) fn send(&mut self, text: Vec<u8>) {
        if let Some(input) = &self.input {
            // If the program has stopped reading, its missing answers will tell.
            let _ = input.send(text);
        }
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    /// The complete lines so far.
    pub(super) fn output(&self) -> &[u8] {
        &self.output[..self.complete]
    }

    /// Waits until there are `count` lines in all, none has come for `patience`, or the
    /// limits stop it.
    pub(super) fn read_lines(
        &mut self,
        count: usize,
        patience: Duration,
        limits: &Limits<'_>,
    ) -> Result<(), Fault> {
        let mut last_line = Instant::now();
        while self.lines < count && !limits.stopped() {
            let before = self.lines;
            match self.chunks.recv_timeout(POLL) {
                Ok(chunk) => self.take(&chunk, count)?,
                Err(RecvTimeoutError::Timeout) => {}
                // A last line needs no line end, unless a crash has cut it short.
                Err(_) if self.complete < self.output.len() && self.lines + 1 == count => {
                    self.take(b"\n", count)?
                }
                Err(_) => {
                    return Err(self
                        .ending(GRACE)
                        .unwrap_or(Fault::Crashed("it closed its output".into())));
                }
            }
            if self.lines > before {
                last_line = Instant::now();
            } else if last_line.elapsed() >= patience {
                return Err(self.ending(Duration::ZERO).unwrap_or(Fault::Hung(patience)));
            }
        }
        Ok(())
    }

    /// Checks that only white space follows the `count` answers.
    pub(super) fn expect_no_more(&mut self, count: usize) -> Result<(), Fault> {
        let deadline = Instant::now() + GRACE;
        while let Ok(chunk) =
            self.chunks.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            self.take(&chunk, count)?;
        }
        Ok(())
    }

    fn take(&mut self, chunk: &[u8], count: usize) -> Result<(), Fault> {
        for part in chunk.split_inclusive(|&byte| byte == b'\n') {
            self.output.extend(part);
            if self.output.len() - self.complete > MAX_LINE {
                return Err(Fault::Flooded("a line is longer than 4096 bytes"));
            } else if self.lines == count && !part.trim_ascii().is_empty() {
                return Err(Fault::Flooded("there are more lines than puzzles"));
            } else if self.lines < count && part.ends_with(b"\n") {
                (self.lines, self.complete) = (self.lines + 1, self.output.len());
            }
        }
        Ok(())
    }

    /// How the program ended, if it does so within `time`.
    fn ending(&mut self, time: Duration) -> Option<Fault> {
        let status = (0..=time.div_duration_f64(POLL) as u32).find_map(|_| {
            // Its last words take a moment to arrive too.
            std::thread::sleep(POLL);
            lock(&self.child).try_wait().ok()?
        })?;
        let errors = String::from_utf8_lossy(&lock(&self.errors)).into_owned();
        let said = errors.trim().lines().last().map(|line| format!("; it said {line:?}"));
        Some(Fault::Crashed(format!("{status}{}", said.unwrap_or_default())))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Killing fails if the group has already ended.
        let _ = lock(&self.child).start_kill();
        let _ = lock(&self.child).wait();
        lock(&RUNNING).retain(|group| !Arc::ptr_eq(group, &self.child));
    }
}

/// Hands everything from `pipe` to `take`, for as long as it returns true.
fn drain(mut pipe: impl Read, mut take: impl FnMut(&[u8]) -> bool) {
    let mut buffer = vec![0; 1 << 16];
    while let Ok(count @ 1..) = pipe.read(&mut buffer)
        && take(&buffer[..count])
    {}
}
