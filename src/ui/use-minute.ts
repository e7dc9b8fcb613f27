import { useEffect, useState } from 'preact/hooks';
import { MINUTE } from '../core/base/time-units';

/** Returns the time in epoch milliseconds, and draws the component again each minute. */
export function useMinute(): number {
  const [, redraw] = useState({});
  useEffect(() => {
    const timer = window.setInterval(() => redraw({}), MINUTE);
    return () => window.clearInterval(timer);
  }, []);
  return Date.now();
}
