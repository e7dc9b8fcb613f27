import { tzOffset } from '@date-fns/tz/tzOffset';
import { MINUTE } from '../../base/time-units';

const MOMENT = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?$/;

/** A date and time in epoch milliseconds. One without an offset is a time in `zone`, else on this machine. */
export function momentIn(text: string, zone: string | undefined): number | undefined {
  const [, day, time, offset] = MOMENT.exec(text.trim()) ?? [];
  const parsed = Date.parse(`${day}T${time}${offset?.replace(/(\d\d)(\d\d)/, '$1:$2') ?? (zone ? 'Z' : '')}`);
  if (Number.isNaN(parsed)) return undefined;
  if (offset || !zone) return parsed;
  // Twice, since the first guess may lie on the other side of a change of the clocks.
  const from = (guess: number) => parsed - tzOffset(zone, new Date(guess)) * MINUTE;
  return from(from(parsed));
}
