import { useEffect, useState } from 'preact/hooks';
import { MINUTE } from '../core/base/time-units';

/** The time, in epoch milliseconds. Draws again each minute. */
export function useMinute(): number {
  const [, redraw] = useState({});
  useEffect(() => {
    const timer = window.setInterval(() => redraw({}), MINUTE);
    return () => window.clearInterval(timer);
  }, []);
  return Date.now();
}
