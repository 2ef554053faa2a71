//! A run: a schedule in, and a history out.

mod acts;
mod event_loop;
mod instances;
mod pace;
mod pages;
mod starts;
mod steps;
mod traffic;
mod visits;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::bail;
use tokio::sync::Semaphore;

use self::event_loop::LiveRun;
pub use self::event_loop::Meeting;
use self::pace::Pace;
use self::traffic::Instance;
use super::judge::books;
use super::options::Options;
use super::provider::{Provider, Session};
use super::schedule::Schedule;
use super::subject::Subject;
use super::subject::front_door::{FrontDoor, WEBHOOK_PATH};
use super::timeline;
use super::tls::Tls;
use crate::engine::system;
use crate::engine::webhooks::signature::Secret;
use crate::history::{Call, Event, Exit, History, Role};

pub struct Run {
    pub history: History,
    /// The end of what the processes printed.
    pub output: String,
    pub took: Duration,
}

pub struct Runner<'a> {
    pub options: &'a Options,
    pub provider: Provider,
    tls: Tls,
    pace: Cell<Pace>,
    /// One for each core. A start takes the most work, and must not slow the runs that are under way.
    starting: Semaphore,
    /// The sessions that may still have faults or holds of the drill's.
    unfinished: RefCell<Vec<Rc<Session>>>,
}

impl<'a> Runner<'a> {
    pub fn new(options: &'a Options, provider: Provider, tls: Tls) -> Self {
        Self {
            options,
            provider,
            tls,
            pace: Cell::new(Pace::new(options)),
            starting: Semaphore::new(std::thread::available_parallelism().map_or(1, usize::from)),
            unfinished: RefCell::default(),
        }
    }

    /// None behind a relay, where they may hold real secrets.
    pub fn shell_words(&self) -> Option<String> {
        let words = || {
            self.options
                .shell_words(|word| self.provider.for_a_report(word))
        };
        self.options.upstream.is_none().then(words)
    }

    pub fn learn_pace(&self, clean: &History) {
        self.pace.update(|pace| pace.learn(clean, self.options));
    }

    pub async fn run(&self, schedule: &Schedule, meeting: Option<&Meeting>) -> anyhow::Result<Run> {
        let (started, options) = (Instant::now(), self.options);
        let name = format!("run{:012x}", system::random_number());
        let session = Rc::new(self.provider.open(&name).await?);
        self.unfinished.borrow_mut().push(Rc::clone(&session));
        let (url, token) = session.url_and_token();
        let mut subject = Subject::new(options, &name, url, token)?;
        for (variable, value) in &self.tls.variables {
            subject.set_variable(variable, value);
        }
        let mut live = LiveRun::new(options, &session, subject, schedule);
        (live.pace, live.meeting) = (self.pace.get(), meeting);

        if let Some(problem) = self.prepare(&mut live).await? {
            let output = live.finish(&mut History::default()).await;
            bail!(
                "{problem}.{}",
                timeline::output(&self.provider.for_a_report(&output), 12)
            );
        }
        let is_clean = schedule.0.is_empty() || meeting.is_some();
        let may_need_them = !options.service.is_empty() || options.upstream.is_some();
        let books_before = if schedule.0.is_empty() && may_need_them {
            read_books(&mut live).await?.ok()
        } else {
            None
        };
        starts::run(&mut live, options.is_deep() && !is_clean).await?;
        if !live.pace.is_known() && options.has_webhooks() && options.books.is_some() {
            look_for_late_books(&mut live).await?;
        }
        live.alongside(session.remove_faults_and_holds()).await??;
        let mut history = live.alongside(session.history()).await??;
        live.end_schedule(&history);

        let own_words = [&*name, token];
        let comparable =
            |text: String, history: &History| books::lines_of(&text, history, &own_words);
        history.books_before = books_before.flatten().map(|it| comparable(it, &history));
        match read_books(&mut live).await? {
            Ok(text) => history.books = text.map(|it| comparable(it, &history)),
            Err(exit) => live.log(Event::Unseen(format!("--books {exit}."))),
        }
        if options.check.is_some() {
            live.run(Role::Check).await?;
        }
        let output = live.finish(&mut history).await;
        forget_the_reads_of_books(&mut history);
        session.close().await?;
        let is_another = |it: &Rc<Session>| !Rc::ptr_eq(it, &session);
        self.unfinished.borrow_mut().retain(is_another);
        Ok(Run {
            history,
            output: self.provider.for_a_report(&output),
            took: started.elapsed(),
        })
    }

    /// All that comes before the command. It returns what went wrong with the user's part of that.
    async fn prepare(&self, live: &mut LiveRun<'_>) -> anyhow::Result<Option<String>> {
        let (options, session) = (self.options, live.session);
        // Or the payments of earlier runs would settle in this one, and their webhooks count as its own.
        if options.token.is_some() && (live.schedule.settles() || options.has_webhooks()) {
            session.controls()?.settle().await?;
            tokio::time::sleep(options.quiet_for.unwrap_or_default()).await;
        }
        let (_, token) = session.url_and_token();
        let mut secret = String::from(Secret::generate());
        live.subject.set_providers_variables(token, &secret);
        if options.before.is_some() {
            let exit = live.run(Role::Before).await?;
            if !exit.is_success() {
                return Ok(Some(format!("--before {exit}")));
            }
        }
        let front_door = (!options.service.is_empty())
            .then(FrontDoor::open)
            .transpose()?;
        if let Some(FrontDoor { url, .. }) = &front_door {
            live.subject.set_variable("PLAYMONEY_SERVICE_URL", url);
            if options.has_webhooks() {
                let receiver = format!("{url}{WEBHOOK_PATH}");
                secret = session.controls()?.add_endpoint(&receiver).await?;
            }
            live.subject
                .set_variable("PLAYMONEY_WEBHOOK_SECRET", &secret);
            live.subject.set_providers_variables(token, &secret);
        }
        session.begin().await?;
        live.calls.has_begun = true;
        for fault in live.schedule.faults() {
            session.inject(fault).await?;
        }
        if front_door.is_some() {
            let _turn = self.starting.acquire().await?;
            (live.front_door, live.instances) = (front_door, vec![Instance::default()]);
            let has_settled = |run: &LiveRun<'_>| !run.instances.iter().any(Instance::is_coming_up);
            live.drive(std::future::pending::<()>(), has_settled)
                .await?;
        }
        Ok(live.last_exit(|it| it == Role::Service).filter(|&it| it != Exit::Killed).map(|exit| match exit {
            Exit::TimedOut(limit) => format!("the service was not ready on its $PORT within {limit:?} (see --timeout and --ready)"),
            _ => format!("the service {exit} before it was ready"),
        }))
    }

    /// Dropping an unfinished run has ended its processes, but its faults and holds are still there.
    pub async fn clean_up(&self) {
        for session in self.unfinished.take() {
            session.remove_faults_and_holds().await.ok();
            session.close().await.ok();
        }
    }
}

/// A handler may acknowledge an event, and act on it later. Every run must then wait for that.
async fn look_for_late_books(live: &mut LiveRun<'_>) -> anyhow::Result<()> {
    let early = read_books(live).await?;
    live.alongside(tokio::time::sleep(Duration::from_secs(1)))
        .await?;
    if read_books(live).await? != early {
        live.log(Event::BooksChangedLate);
        live.pace.has_a_worker = true;
        starts::wait_for_quiet(live).await?;
    }
    Ok(())
}

fn forget_the_reads_of_books(history: &mut History) {
    let mut is_printing = false;
    history.events.retain(|event| {
        match event {
            Event::Started(Role::Books) => is_printing = true,
            Event::Ended(Role::Books, _) => is_printing = false,
            _ => {}
        }
        !(is_printing && event.call().is_some_and(Call::is_read))
    });
}

/// What `--books` prints, if it was given. The inner error is its failure.
async fn read_books(live: &mut LiveRun<'_>) -> anyhow::Result<Result<Option<String>, Exit>> {
    if live.options.books.is_none() {
        return Ok(Ok(None));
    }
    let exit = live.run(Role::Books).await?;
    Ok(if exit.is_success() {
        Ok(Some(live.subject.books()?))
    } else {
        Err(exit)
    })
}
