const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const duties = new Set<() => void>();
let isListening = false;

/**
 * Runs `duty` if the process ends before the returned function is called. A listener also puts a signal off until the
 * event loop turns, so Ctrl-C does not cut a write short. It stays, since taking it away would drop such a signal.
 */
export function onExit(duty: () => void): () => void {
  if (!isListening) listen();
  duties.add(duty);
  return () => void duties.delete(duty);
}

function listen(): void {
  isListening = true;
  const doDuties = () => duties.forEach((duty) => duty());
  process.on('exit', doDuties);
  for (const signal of SIGNALS) {
    process.prependListener(signal, function end() {
      // Whoever else listens decides whether the process ends.
      if (process.listenerCount(signal) > 1) return;
      doDuties();
      process.off(signal, end).kill(process.pid, signal);
    });
  }
}
