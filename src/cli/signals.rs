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

/// SIGHUP or SIGQUIT. The drill's commands are in process groups of their own, so a terminal that
/// closes would not end them.
#[cfg(unix)]
pub fn hang_up() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut hang_up, mut quit) = (signal(SignalKind::hangup())?, signal(SignalKind::quit())?);
    Ok(async move {
        tokio::select! { _ = hang_up.recv() => {}, _ = quit.recv() => {} }
    })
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
