//! Ctrl-C and termination requests, turned into a flag that long searches poll.

use std::process;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Once, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use kakutei::Stop;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// After Ctrl-C, how long a worker may stay blocked on a pipe before the process just exits.
const GRACE: Duration = Duration::from_millis(600);

/// The number of the signal received, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on SIGINT and SIGTERM only set the flag, so the caller must poll [`is_requested`].
pub fn catch() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        #[cfg(unix)]
        terminal::watch();
        // Should this fail, the signal ends the process at once, which every output survives.
        for signal in [SIGINT, SIGTERM] {
            let _ = flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize);
        }
    });
}

/// Catches the signals, and gives what ends a run when one comes.
pub fn stop() -> Stop<'static> {
    fn poll() -> bool {
        static NOTICED: OnceLock<Instant> = OnceLock::new();
        if is_requested() && NOTICED.get_or_init(Instant::now).elapsed() > GRACE {
            let _ = std::io::Write::write_all(&mut std::io::stderr(), b"interrupted\n");
            process::exit(end().into());
        }
        is_requested()
    }
    catch();
    Stop::when(&poll)
}

/// Catches the signals, and gives the question whether one has come or the time is up.
pub fn or_after(limit: Option<Duration>) -> impl Fn() -> bool + Sync {
    let (stop, started) = (stop(), Instant::now());
    move || stop.is_requested() || limit.is_some_and(|limit| started.elapsed() >= limit)
}

/// Fails once the user has asked the program to end; the exit status comes from the signal.
pub fn check() -> Result<()> {
    ensure!(!is_requested(), "interrupted");
    Ok(())
}

/// Makes a write past the file size limit (`ulimit -f`) an error rather than a sudden death.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    {
        static ONCE: Once = Once::new();
        ONCE.call_once(|| drop(flag::register(signal_hook::consts::SIGXFSZ, Arc::default())));
    }
}

/// Whether the user has asked the program to end.
#[inline]
pub fn is_requested() -> bool {
    SIGNAL.load(Ordering::Relaxed) != 0
}

/// The status that shells give to a process ended by the signal received. If that was Ctrl-C at a
/// terminal, the process dies of it here: only then does a shell end the loop around it.
pub fn end() -> u8 {
    #[cfg(unix)]
    if terminal::has_interrupted() {
        let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
    128 + SIGNAL.load(Ordering::Relaxed) as u8
}

#[cfg(unix)]
mod terminal {
    use std::sync::Mutex;

    use signal_hook::iterator::SignalsInfo;
    use signal_hook::iterator::exfiltrator::WithOrigin;

    static INTERRUPTS: Mutex<Option<SignalsInfo<WithOrigin>>> = Mutex::new(None);

    pub fn watch() {
        if let Ok(mut interrupts) = INTERRUPTS.lock() {
            *interrupts = SignalsInfo::new([super::SIGINT]).ok();
        }
    }

    /// Whether a SIGINT came that no process sent.
    pub fn has_interrupted() -> bool {
        let Ok(Some(mut interrupts)) = INTERRUPTS.lock().map(|mut all| all.take()) else {
            return false;
        };
        interrupts.pending().any(|origin| origin.process.is_none_or(|sender| sender.pid == 0))
    }
}
