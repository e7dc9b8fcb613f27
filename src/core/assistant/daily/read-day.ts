import { shorten } from '../../base/text/inert';
import { labelIn, LIST_ITEM, plainText } from './plain-text';
import { isTicked } from './plan/compare';
import { marksIn, OFF, readMark } from './plan/marks';
import { startIn } from './plan/plan-lines';
import { ALL_DAY, compareSlots } from './plan/read-events';
import { OVERDUE } from './plan/read-tasks';
import { linesUnder } from './sections';

const MAX_LINE = 240;
/** A due date as the day's plan writes it, or as the Tasks plugin does. */
const DUE = new RegExp(`(?:${OVERDUE}|📅) ?(\\d{4}-\\d\\d-\\d\\d)`, 'u');

export interface Bullet {
  readonly text: string;
  readonly group?: string;
}

/** The open tasks, grouped by project. If a later line moved a task to a new time, that is added to the task's text. */
export function tasksIn(note: string, day: string): { bullets: Bullet[]; overdue: number } {
  const marks = marksIn(note.split('\n'));
  const open: Bullet[] = [];
  let group: string | undefined;
  for (const line of linesUnder(note, 'Tasks')) {
    const label = labelIn(line);
    if (label) group = shorten(plainText(label), 80);
    const mark = readMark(line);
    const last = mark && marks.get(mark.key)?.at(-1);
    const text = plainText(mark?.text ?? line);
    const isTask = LIST_ITEM.test(line) && (/^[^[]{0,40} \[.\] /.test(line) || !/^\s/.test(line));
    if (!isTask || !text || isTicked(line) || (mark?.turn ?? 1) > 1 || last?.state === OFF) continue;
    const change = last && last.turn > 1 ? /Moved to \d\d:\d\d/.exec(last.text)?.[0] : undefined;
    open.push({ text: change ? `${text}: ${change.toLowerCase()}` : text, group });
  }
  const groups = [...new Set(open.map((task) => task.group))];
  return {
    bullets: groups.flatMap((each) => open.filter((task) => task.group === each)).map(shortened),
    overdue: open.filter(({ text }) => (DUE.exec(text)?.[1] ?? day) < day).length,
  };
}

/** The events that still take place, sorted by time. For a moved event, only its latest line counts. */
export function scheduleIn(note: string): Bullet[] {
  const marks = marksIn(note.split('\n'));
  const slotOf = (text: string) => (text.startsWith(ALL_DAY) ? ALL_DAY : (startIn(text) ?? '99'));
  return linesUnder(note, 'Schedule')
    .flatMap((line) => {
      const mark = readMark(line);
      const isCurrent = !mark || (mark.state !== OFF && mark.turn === marks.get(mark.key)?.at(-1)?.turn);
      const isEvent = mark ?? (!/^\s/.test(line) && (LIST_ITEM.test(line) || startIn(line)));
      const isStruck = /^(?:\S+ \[-\]|(?:\S+ )?~~)/.test(line);
      return (isEvent && isCurrent && !isStruck && plainText(mark?.text ?? line)) || [];
    })
    .sort((a, b) => compareSlots(slotOf(a), slotOf(b)))
    .map((text) => shortened({ text }));
}

function shortened(bullet: Bullet): Bullet {
  return { ...bullet, text: shorten(bullet.text, MAX_LINE) };
}
