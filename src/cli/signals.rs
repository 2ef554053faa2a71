//! The ways in which a running command is told to stop.

/// SIGTERM or Ctrl-C. It listens from this call on, so that a signal just after the ready line is not missed.
#[cfg(unix)]
pub fn stop() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (
        signal(SignalKind::terminate())?,
        signal(SignalKind::interrupt())?,
    );
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub fn stop() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// SIGHUP or SIGQUIT, so that a drill whose terminal closes still cleans up and reports.
#[cfg(unix)]
pub fn hang_up() -> std::io::Result<impl Future<Output = ()>> {
    use futures_util::future::OptionFuture;
    use tokio::signal::unix::{Signal, SignalKind, signal};
    // Under `nohup` it is ignored, and must stay so. A child inherits that, which shows it safely.
    let probe = std::process::Command::new("/bin/sh")
        .args(["-c", "kill -HUP $$"])
        .output();
    let is_ignored = probe.is_ok_and(|it| it.status.success());
    let mut hang_up = (!is_ignored)
        .then(|| signal(SignalKind::hangup()))
        .transpose()?;
    let mut quit = signal(SignalKind::quit())?;
    Ok(async move {
        let hang_up = OptionFuture::from(hang_up.as_mut().map(Signal::recv));
        tokio::select! { Some(_) = hang_up => {}, _ = quit.recv() => {} }
    })
}

/// Running out of memory aborts the process, after a line that says so.
pub fn exit_on_abort(status: u8) -> std::io::Result<()> {
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_shutdown(
        signal_hook::consts::SIGABRT,
        status.into(),
        always,
    )
    .map(drop)
}

#[cfg(windows)]
pub fn hang_up() -> std::io::Result<impl Future<Output = ()>> {
    let mut close = tokio::signal::windows::ctrl_close()?;
    Ok(async move { close.recv().await.unwrap_or_default() })
}

/// It reads on a plain thread, since at exit the runtime would wait for a blocking task of its own.
pub async fn end_of_stdin() {
    let (closed, on_closed) = tokio::sync::oneshot::channel();
    let read = move || closed.send(std::io::copy(&mut std::io::stdin(), &mut std::io::sink()));
    std::thread::Builder::new().spawn(read).ok();
    on_closed.await.ok();
}
