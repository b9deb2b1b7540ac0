//! Ctrl-C and its kin.

use std::{io, thread};

use signal_hook::consts::{SIGINT, SIGTERM};

/// When the user or the system stops the run, calls `tidy` and then dies of that signal. What
/// `tidy` returns is kept until then.
pub fn on_interrupt<T>(tidy: impl FnOnce() -> T + Send + 'static) -> io::Result<()> {
    let wait = listen()?;
    thread::Builder::new().spawn(move || {
        let Some(signal) = wait() else { return };
        let _kept = tidy();
        die_of(signal);
    })?;
    Ok(())
}

#[cfg(unix)]
fn die_of(signal: i32) {
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}

/// The C runtime would exit with 3, which here means that there was no page.
#[cfg(windows)]
fn die_of(_: i32) {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
}

#[cfg(unix)]
fn listen() -> io::Result<impl FnOnce() -> Option<i32>> {
    use signal_hook::consts::SIGHUP;

    // A signal that the parent had this process ignore, as `nohup` does, must stay ignored. Where
    // the system does not tell, a hang-up is left as it is.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let bit = |signal: i32| 1_u64 << (signal - 1);
    let ignored = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    let ignored = ignored.unwrap_or(bit(SIGHUP));
    let heard = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| ignored & bit(signal) == 0);
    let mut signals = signal_hook::iterator::Signals::new(heard)?;
    Ok(move || signals.forever().next())
}

#[cfg(windows)]
fn listen() -> io::Result<impl FnOnce() -> Option<i32>> {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};

    let caught = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM, signal_hook::consts::SIGBREAK] {
        signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
    }
    Ok(move || {
        while caught.load(Ordering::Relaxed) == 0 {
            thread::sleep(std::time::Duration::from_millis(50));
        }
        i32::try_from(caught.load(Ordering::Relaxed)).ok()
    })
}
