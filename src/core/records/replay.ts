import { PERSON } from '../base/caller';
import { compareText } from '../base/paths';
import type { Transition } from './record';
import type { TrailEvent } from './trail';

/** The action by which the person picks a side of a fork. It is legal in every status, and keeps the status. */
export const PICK = 'pick';

/** Limits memory, since each side holds a whole trail. Any further sides are offered after the person's pick. */
const MAX_SIDES = 50;

export interface Replay {
  /** Every legal path from a first event to a last event. More than one means that the trail has forked. */
  readonly chains: TrailEvent[][];
  /** Events that no legal trail leads to. They grant nothing. */
  readonly stray: TrailEvent[];
}

export function findTransition(
  transitions: readonly Transition[],
  { action, from, to }: Pick<TrailEvent, 'action' | 'from' | 'to'>,
): Transition | undefined {
  return transitions.find(
    (row) =>
      row.action === action &&
      row.to === to &&
      (from === undefined ? row.from.length === 0 : row.from.includes(from)),
  );
}

/** Orders events by their parents, never by timestamp or position in the note. A repeated event counts once. */
export function replay(lines: readonly TrailEvent[], transitions: readonly Transition[]): Replay {
  const events = new Map<string, TrailEvent>();
  const children = new Map<string | undefined, TrailEvent[]>();
  for (const event of lines) {
    if (events.has(event.id)) continue;
    events.set(event.id, event);
    const siblings = children.get(event.parent);
    if (siblings) siblings.push(event);
    else children.set(event.parent, [event]);
  }

  const legalAfter = (parent?: TrailEvent) =>
    (children.get(parent?.id) ?? []).filter(
      (event) => event.from === parent?.to && isLegal(event, transitions),
    );
  const reached = new Set(legalAfter());
  const ends: TrailEvent[] = [];
  for (const event of reached) {
    const next = legalAfter(event);
    if (next.length === 0) ends.push(event);
    for (const child of next) reached.add(child);
  }

  const setAside = new Set(
    [...reached].flatMap((event) => (event.action === PICK ? (event.drops ?? []) : [])),
  );
  const chains = ends
    .filter((end) => !setAside.has(end.id))
    .sort((a, b) => compareText(a.id, b.id))
    .slice(0, MAX_SIDES)
    .map((end) => chainTo(end, events));
  return { chains, stray: [...events.values()].filter((event) => !reached.has(event)) };
}

/** The events of each chain after those that all of them share. */
export function sidesOf(chains: readonly TrailEvent[][]): TrailEvent[][] {
  const [first = []] = chains;
  const shared = first.findIndex((event, index) => chains.some((chain) => chain[index] !== event));
  return chains.map((chain) => chain.slice(shared));
}

/** Roles are checked when an event is written, not here, so that changing an agent's roles cannot void past events. */
function isLegal(event: TrailEvent, transitions: readonly Transition[]): boolean {
  if (event.action === PICK) return event.by === PERSON && event.from === event.to;
  const actors = findTransition(transitions, event)?.by ?? [];
  return actors.some((actor) => actor !== 'person' || event.by === PERSON);
}

function chainTo(end: TrailEvent, events: ReadonlyMap<string, TrailEvent>): TrailEvent[] {
  const chain = [];
  for (let event: TrailEvent | undefined = end; event; event = events.get(event.parent ?? ''))
    chain.push(event);
  return chain.reverse();
}
