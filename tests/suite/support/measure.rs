//! What the benchmarks read of a process, from Linux's `/proc`.

use std::time::Duration;

pub struct Process(pub u32);

/// The number after a name in a status file, if the file has that line.
fn field(status: &std::path::Path, name: &str) -> Option<u64> {
    let text = std::fs::read_to_string(status)
        .unwrap_or_else(|error| panic!("cannot read {}: {error}", status.display()));
    text.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next()?.parse().ok())
}

impl Process {
    /// `None` once the process has begun to end, because its memory is gone by then.
    pub fn peak_megabytes(&self) -> Option<f64> {
        let kilobytes = field(format!("/proc/{}/status", self.0).as_ref(), "VmHWM:")?;
        Some(kilobytes as f64 * 1024.0 / 1e6)
    }

    fn over_threads(&self, read: impl Fn(&std::path::Path) -> u64) -> u64 {
        std::fs::read_dir(format!("/proc/{}/task", self.0))
            .unwrap()
            .map(|task| read(&task.unwrap().path()))
            .sum()
    }

    /// How often any of its threads is woken over some time.
    pub fn wakeups_during(&self, time: Duration) -> u64 {
        let count = || {
            self.over_threads(|task| {
                field(&task.join("status"), "voluntary_ctxt_switches:").unwrap()
            })
        };
        let before = count();
        std::thread::sleep(time);
        count() - before
    }

    /// The processor time that its living threads have used.
    pub fn busy(&self) -> Duration {
        let nanoseconds = |task: &std::path::Path| {
            std::fs::read_to_string(task.join("schedstat"))
                .unwrap()
                .split(' ')
                .next()
                .unwrap()
                .parse()
                .unwrap()
        };
        Duration::from_nanos(self.over_threads(nanoseconds))
    }
}

pub fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let at = |share: usize| times[(times.len() - 1) * share / 100];
    format!(
        "median {:.2?}, 99th percentile {:.2?}, most {:.2?} of {}",
        at(50),
        at(99),
        at(100),
        times.len()
    )
}
