//! The signals that ask a command to end.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

const POLL: Duration = Duration::from_millis(20);

/// Catches Ctrl-C, termination and hang-up. The flag that it returns is then set, and `react` runs on
/// a thread of its own. A signal that the command was started to ignore, as by `nohup`, stays ignored.
pub(super) fn watch(react: impl FnOnce() + Send + 'static) -> io::Result<Arc<AtomicBool>> {
    let (flag, ignored) = (Arc::new(AtomicBool::new(false)), ignored());
    #[cfg(not(unix))]
    let signals = [SIGINT, SIGTERM];
    #[cfg(unix)]
    // Where it cannot be told whether hang-up is ignored, it is left as it is.
    let signals = [SIGINT, SIGTERM].into_iter().chain(ignored.map(|_| signal_hook::consts::SIGHUP));
    for signal in signals {
        if ignored.is_none_or(|mask| mask >> (signal - 1) & 1 == 0) {
            signal_hook::flag::register(signal, flag.clone())?;
        }
    }
    let seen = flag.clone();
    std::thread::Builder::new().spawn(move || {
        while !seen.load(Relaxed) {
            std::thread::sleep(POLL);
        }
        react();
    })?;
    Ok(flag)
}

/// A bit for each signal that is ignored. Only Linux tells it to safe code.
fn ignored() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}
