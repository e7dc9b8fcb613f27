import { en } from '../../locales/en';
import { PERSON } from '../base/caller';
import { SignoffError } from '../base/errors';
import { joinPath } from '../base/paths';
import { storeWords } from '../base/stored-phrase';
import { timestampIn } from '../base/time';
import { rolesOf } from '../vault/config/ownership';
import type { Context } from '../vault/context';
import { FORMAT_VERSION } from '../vault/own-note';
import { partDigest, signedHash } from './assemble-record';
import {
  enteredBy,
  type Payload,
  type RecordState,
  type RecordType,
  type TrailStep,
  type Transition,
} from './record';
import { recordFileName } from './record-name';
import { newRecordNote, partFence, type RecordAddition } from './record-note';
import { findTransition, PICK } from './replay';
import { formatTrailEvent, type TrailEvent } from './trail';

export const MAX_WHY_LENGTH = 2000;

/** Turns steps into the text that they add to a note. Refuses a step that the transitions or caller's roles forbid. */
export function composeSteps(
  context: Context,
  type: RecordType,
  id: string,
  state: RecordState | undefined,
  steps: readonly TrailStep[],
): RecordAddition & { readonly title: string; readonly status: string; readonly payload: Payload } {
  const at = timestampIn(context.clock.now(), context.control.policy.timezone);
  const events: TrailEvent[] = [];
  const sections: string[] = [];
  const fences: string[] = [];
  const holder = state && type.holderOf?.(state);
  let { last, payload = {} } = state ?? {};

  for (const { part, signs, why = '', ...step } of steps) {
    if (part) payload = { ...payload, [part.name]: part.value };
    const { text, says } = storeWords(why, MAX_WHY_LENGTH);
    const event: TrailEvent = {
      ...step,
      id: context.ids.next(),
      parent: last?.id,
      at,
      by: context.caller,
      relayed: context.relayedBy,
      device: context.ids.device(),
      from: last?.to,
      why: text,
      says,
      record: last ? undefined : `${type.kind}:${id}`,
      part: part && partDigest(part),
      signed: signs ? signedHash(type, payload) : undefined,
    };
    if (event.action !== PICK)
      authorize(context, id, transitionFor(type, id, event, state && enteredBy(state)), holder);
    if (part) {
      sections.push(type.render(part).join('\n').trimEnd());
      fences.push(partFence(part, event.id));
    }
    events.push((last = event));
  }

  const title = type.title(payload, en);
  const status = last?.to ?? '';
  // Obsidian's date-and-time properties have no zone.
  const localTime = at.slice(0, 19);
  const own = {
    ...(state ? {} : { version: FORMAT_VERSION, id }),
    status,
    ...(state ? {} : { title: title.replace(/<(?=%)|\[(?=\[)/g, '$& '), agent: context.caller }),
    ...type.properties?.(payload, context),
    ...(state ? {} : { created: localTime }),
    updated: localTime,
  };
  const properties = {
    signoff: type.kind,
    ...Object.fromEntries(Object.entries(own).map(([key, value]) => [`signoff_${key}`, value])),
  };
  return { properties, sections, fences, trail: events.map(formatTrailEvent), title, status, payload };
}

export function composeNewRecord(
  context: Context,
  type: RecordType,
  id: string,
  steps: readonly TrailStep[],
  folder = context.control.folders[type.folder],
) {
  const addition = composeSteps(context, type, id, undefined, steps);
  const isIdChosen = steps.some(({ part }) => Object.values(part?.value ?? {}).includes(id));
  const path = joinPath(folder, recordFileName(type.kind, id, addition.title, isIdChosen));
  return { ...addition, path, text: newRecordNote(addition, path) };
}

function transitionFor(type: RecordType, id: string, event: TrailEvent, entered?: TrailEvent): Transition {
  const transition = findTransition(type.transitions, event);
  if (transition) return transition;
  const { action, from = '' } = event;
  if (entered?.action === action) {
    throw new SignoffError('conflict', (t) => t.records.alreadyDone(id, from, entered.by));
  }
  const needed = type.transitions.filter((row) => row.action === action).flatMap((row) => row.from);
  throw new SignoffError('refused', (t) => t.records.wrongState(id, from, action, [...new Set(needed)]));
}

function authorize(context: Context, id: string, { action, by }: Transition, holder?: string): void {
  const { caller, control } = context;
  const actors = [
    'anyone',
    'policy',
    ...rolesOf(control.owners, caller),
    ...(caller === PERSON ? ['person'] : []),
    ...(caller === holder ? ['holder'] : []),
  ];
  if (by.some((actor) => actors.includes(actor))) return;
  throw new SignoffError('refused', (t) => t.records.notAllowed(caller, action, id, [...by], holder));
}
