//! Ctrl-C and termination requests, turned into a flag that long searches poll.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Once};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// The number of the signal received, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on SIGINT and SIGTERM only set the flag, so the caller must poll [`is_requested`].
pub fn catch() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // Should this fail, the signal ends the process at once, which every output survives.
        for signal in [SIGINT, SIGTERM] {
            let _ = flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize);
        }
    });
}

/// Makes a write past the file size limit (`ulimit -f`) an error rather than a sudden death.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// Whether the user has asked the program to end.
#[inline]
pub fn is_requested() -> bool {
    SIGNAL.load(Ordering::Relaxed) != 0
}

/// The status that shells give to a process ended by the signal received.
pub fn exit_status() -> u8 {
    128 + SIGNAL.load(Ordering::Relaxed) as u8
}
