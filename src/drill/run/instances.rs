//! Starting a service's instances, and starting them again.

use futures_util::FutureExt;

use super::event_loop::{LiveRun, Wake};
use super::traffic::Health;
use crate::drill::subject::{ProcessId, port};
use crate::history::{Event, Exit, Role};

/// A crash makes the run inconclusive. It is started again all the same, since it may then pay twice.
const RESTARTS_AFTER_A_CRASH: usize = 2;

impl LiveRun<'_> {
    /// The acts that follow a kill, such as an advance, happen while the service is down.
    pub fn start_instances_that_are_down(&mut self) -> anyhow::Result<()> {
        let (options, is_due) = (self.options, !self.is_at_work());
        while let Some(instance) = self
            .instances
            .iter_mut()
            .find(|it| is_due && it.health == Health::Down)
            && let Some(line) = options.service.first()
        {
            let (process, ending, port) = self.subject.start_service(line)?;
            let forwarder = port.forwarder()?;
            let ready = port::ready(forwarder.clone(), options.ready.as_deref());
            (instance.health, instance.processes, instance.forwarder) =
                (Health::Starting, vec![process], Some(forwarder));
            let ended = self.watch(process, ending);
            let ready =
                tokio::time::timeout(options.timeout, ended.run_until_cancelled_owned(ready));
            self.wake_on(ready.map(move |ready| match ready {
                Ok(Some(ready)) => ready.map(|()| Wake::Ready(process, true)),
                Ok(None) => Ok(Wake::Tick),
                Err(_) => Ok(Wake::Ready(process, false)),
            }));
            self.log(Event::Started(Role::Service));
        }
        Ok(())
    }

    /// The workers start only now, so that the first process has made its database.
    pub fn on_ready(&mut self, first: ProcessId, is_ready: bool) -> anyhow::Result<()> {
        if !is_ready {
            self.on_service_exit(first, Exit::TimedOut(self.options.timeout));
        }
        let Some(place) = self
            .instances
            .iter()
            .position(|it| it.processes.contains(&first))
        else {
            return Ok(());
        };
        let mut workers = Vec::new();
        for line in self.options.service.iter().skip(1) {
            let (process, ending, _) = self.subject.start_service(line)?;
            self.watch(process, ending);
            workers.push(process);
        }
        if let Some(instance) = self.instances.get_mut(place) {
            (instance.health, instance.has_been_up) = (Health::Up, true);
            instance.processes.extend(workers);
        }
        Ok(())
    }

    pub fn on_service_exit(&mut self, process: ProcessId, exit: Exit) {
        let mut instances = self.instances.iter_mut().enumerate();
        let Some((place, instance)) = instances.find(|(_, it)| it.processes.contains(&process))
        else {
            return;
        };
        // A worker may do one job and end.
        if exit.is_success() && instance.processes.first() != Some(&process) {
            return;
        }
        for process in instance.take_down() {
            self.subject.kill(process);
        }
        instance.crashes += 1;
        if !instance.has_been_up || instance.crashes > RESTARTS_AFTER_A_CRASH {
            instance.health = Health::Failed;
        }
        if place > 0 && !instance.has_been_up {
            self.instances.truncate(place);
            self.log(Event::NotApplicable(
                "a second instance of the service does not start",
            ));
        } else {
            self.log(Event::Ended(Role::Service, exit));
        }
    }
}
