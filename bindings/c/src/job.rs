//! `unbake_job`: it stops panics, keeps the first failure, and owns the strings that C borrows.

#![forbid(unsafe_code)]

use std::ffi::{CStr, CString, c_int};
use std::panic::{self, AssertUnwindSafe};

use crate::failure::{Failure, Status, c_string};
use crate::work::Work;

pub struct Job {
    /// There is none for an unknown task, or after a panic.
    work: Option<Work>,
    failure: Option<Failure>,
    /// What the latest feed released, and a NUL.
    text: String,
    /// Each different answer since the latest feed.
    answers: Vec<CString>,
}

// The header lets a job pass between threads.
const _: fn(&Job) -> &dyn Send = |job| job;

impl Job {
    pub fn new(task: c_int) -> Self {
        let work = Work::new(task);
        let failure = work.is_none().then(|| Failure::misuse(format!("unknown task {task}")));
        Self { work, failure, text: String::new(), answers: Vec::new() }
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// Runs `step`, which may add to the text, unless the job has failed.
    pub fn attempt(
        &mut self,
        step: impl FnOnce(&mut Work, &mut String) -> Result<(), Failure>,
    ) -> Status {
        if self.failure.is_none()
            && let Some(Err(failure)) = self.guarded(step)
        {
            self.failure = Some(failure);
        }
        self.failure().map_or(Status::Ok, |failure| failure.status)
    }

    /// Takes back all that was lent, attempts `step`, and lends its text with a NUL at the end.
    pub fn lend_text(
        &mut self,
        step: impl FnOnce(&mut Work, &mut String) -> Result<(), Failure>,
    ) -> (Status, &str) {
        self.answers.clear();
        self.text.clear();
        let status = self.attempt(step);
        self.text.push('\0');
        (status, &self.text)
    }

    pub fn ask<T>(&mut self, question: impl FnOnce(&Work) -> Option<T>) -> Option<T> {
        self.guarded(|work, _| question(work))?
    }

    /// An answer is kept only once, so that asking again and again takes no more memory.
    pub fn lend_answer<T: ToString>(
        &mut self,
        question: impl FnOnce(&Work) -> Option<T>,
    ) -> Option<&CStr> {
        let answer = self.ask(|work| question(work).map(c_string))?;
        let index = self.answers.iter().position(|kept| *kept == answer).unwrap_or_else(|| {
            self.answers.push(answer);
            self.answers.len() - 1
        });
        Some(&self.answers[index])
    }

    /// The only way to the work. A panic may leave it half changed, so it is then dropped.
    fn guarded<T>(&mut self, call: impl FnOnce(&mut Work, &mut String) -> T) -> Option<T> {
        let mut work = self.work.take()?;
        let text = &mut self.text;
        match panic::catch_unwind(AssertUnwindSafe(move || (call(&mut work, text), work))) {
            Ok((result, work)) => {
                self.work = Some(work);
                Some(result)
            }
            Err(_) => {
                let bug = Failure::new(Status::Bug, "unbake met a bug of its own");
                self.failure.get_or_insert(bug);
                None
            }
        }
    }
}

/// No input is known to cause a panic, so C cannot test this.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_a_feed_fails_the_job_for_good() {
        let mut job = Job::new(0);
        assert_eq!(job.lend_text(|_, _| panic!()), (Status::Bug, "\0"));
        assert_eq!(job.attempt(|_, _| Ok(())), Status::Bug);
        assert_eq!(job.ask(|_| Some(1)), None);
    }

    #[test]
    fn a_panic_in_a_getter_fails_the_job_and_keeps_what_was_lent() {
        let mut job = Job::new(0);
        assert_eq!(job.lend_answer(|_| Some("lent")), Some(c"lent"));
        assert_eq!(job.lend_answer::<&str>(|_| panic!()), None);
        assert_eq!(job.failure().unwrap().status, Status::Bug);
        assert_eq!(job.answers, [c"lent".to_owned()]);
    }
}
