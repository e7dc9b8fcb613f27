import { UNKNOWN_AGENT } from '../../base/caller';
import { shorten } from '../../base/text/inert';
import { linesOf } from '../../base/text/lines';
import { isDay } from '../../base/time';
import { readHeading } from '../../markdown/blocks/headings';
import type { LogEntry } from './log-entry';

/** `## [2026-12-24] ingest | Paper`, or `- [2026-12-24T14:17:00Z] LINT orphans=3`; the brackets are optional. */
const DATED = /^\[?(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)[.\d]*(Z|[+-]\d\d:\d\d)?)?\]?(.*)$/s;
/** `**22:17** - nightly | Moved two cards`, in a note named after its day. */
const TIMED = /^(?:[-*] +)?\*\*(\d\d:\d\d)\*\*(.*)$/;

/** The dated entries of a log that the vault keeps in a style of its own. */
export function readForeignLog(path: string, text: string, fileDay?: string): LogEntry[] {
  return linesOf(text).flatMap((line, number) => {
    const found = line.fence === null ? readLine(line.text, fileDay) : null;
    if (!found || !isDay(found.at.slice(0, 10)) || Number.isNaN(Date.parse(found.at))) return [];
    const rest = found.rest.replace(/^[\s:：\-–—|]+/, '');
    if (rest === '') return [];
    const [, action = 'note', summary = rest] =
      /^([\p{L}-]{1,24}) ?[|｜] ?(.+)$/u.exec(rest) ?? /^([A-Z_]{3,24}) (.+)$/.exec(rest) ?? [];
    return {
      id: `${path}:${number + 1}`,
      at: found.at,
      agent: UNKNOWN_AGENT,
      action: action.toLowerCase(),
      paths: [],
      summary: shorten(summary, 300),
      source: path,
    };
  });
}

function readLine(line: string, fileDay: string | undefined): { at: string; rest: string } | null {
  const entry = readHeading(line)?.title ?? /^[-*] +(.*)$/s.exec(line)?.[1] ?? '';
  const [, day, time, offset = '', rest = ''] = DATED.exec(entry) ?? [];
  if (day) return { at: time ? `${day}T${time}${offset}` : day, rest };
  const timed = TIMED.exec(line);
  return fileDay && timed ? { at: `${fileDay}T${timed[1]}`, rest: timed[2] ?? '' } : null;
}
