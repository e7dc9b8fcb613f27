import type { Catalogue } from '../catalogue';
import type { Rewording } from '../rewording';
import { dialogs } from './dialogs';
import { input } from './input';
import { jobs, type ExplainedRisk } from './jobs';
import { log } from './log';
import { review } from './review';

/** What the forms call the fields that they send. */
const FIELDS = {
  until: 'The day',
  reason: 'The comment',
  override: 'The reason',
  text: 'The text',
  title: 'The title',
  name: 'The name',
  path: 'The folder or note',
  to: 'The note or route',
  staleAfterDays: 'The number of days',
  days: 'The number of days',
  olderThan: 'The number of days',
  intent: 'What should be done',
  tool: 'The tool',
  summary: 'The summary',
  changes: 'The list of changes',
  verification: 'The verification',
  rollback: 'The way to roll back',
  risks: 'The list of risks',
  domains: 'The list of domains',
  job: 'The job',
  facts: 'The list of facts',
  key: 'A fact’s key',
  value: 'A fact’s text',
  source_path: 'A fact’s source',
};

export type FormField = keyof typeof FIELDS;

/** A field comes with its whole path, as in `facts.0.key`. The innermost part that has a name is the one meant. */
export function fieldIn(path: string): FormField | undefined {
  return path
    .split('.')
    .reverse()
    .find((part): part is FormField => Object.keys(FIELDS).includes(part));
}

function subject(path: string): string {
  const field = fieldIn(path);
  return field ? FIELDS[field] : 'A value';
}

/** An action that is not known stays as it was sent, since its spelling may be the reason. */
export function spelledOut(reason: ExplainedRisk, name: (action: string) => string): ExplainedRisk {
  return reason.kind === 'action' ? { ...reason, action: name(reason.action) } : reason;
}

const action = (name: string) => `“${dialogs.newJob.action(name)}”`;
const state = (status: string) => review.status(status).toLowerCase();
const movedOn = (status: string) => `That is no longer possible: it is now ${state(status)}.`;

/**
 * What the plugin says where the command names an id, a state or a field. An agent needs those to go on, while the
 * person has the thing in front of them.
 */
export const onScreen = {
  forms: {
    required: (field) => `${subject(field)} is missing.`,
    empty: (field) => `${subject(field)} must not be empty.`,
    wrongType: (field, type) => input.wrongType('', type).replace('The content', subject(field)),
    notOneOf: (field) => `${subject(field)} is not one of the choices.`,
    notPositive: (field) => `${subject(field)} must be more than 0.`,
    atLeast: (field, limit) => `${subject(field)} must be at least ${limit}.`,
    atMost: (field, limit) => `${subject(field)} must be at most ${limit}.`,
    tooLong: (field, limit) => `${subject(field)} is too long. The limit is ${limit}.`,
    expected: (field, kind) => (kind === 'day' ? 'Choose a day.' : `${subject(field)} is not valid.`),
    invalid: (field) => `${subject(field)} is not valid.`,
  },
  log: {
    withTool: (done) => done,
    withOthers: log.stored.mixed,
    unforeseen: log.stored.mixed,
    unchecked: () => log.stored.unchecked,
  },
  records: {
    notFound: () => 'That record is no longer here. Its note may have been moved or deleted.',
    alreadyDone: (_id, status, by) =>
      `It is already ${state(status)}: ${by === 'person' ? 'you were' : `${by} was`} first.`,
    wrongState: (_id, status) => movedOn(status),
    noSuchDecision: (_id, status) => movedOn(status),
    forked: () => review.conflicted,
    changedSinceShown: () => 'It changed while you were looking at it, so nothing was decided. Look again.',
    factsNotFolded: () => 'Its facts are not in the canonical note yet, so it stays in sight.',
  },
  jobs: {
    riskBecause: (risk, reason) => jobs.riskBecause(risk, spelledOut(reason, action)),
    neverQueued: (reason) => jobs.neverQueued(spelledOut(reason, action)),
    stillHeld: (_id, agent) => `${agent} is still working on it.`,
    notItsAction: () => 'Its job does not allow this kind of change.',
    notHeld: () => 'The gate no longer holds this job, so there is nothing to override.',
  },
  facts: { nothingToFold: () => 'This handoff has no facts, so it needs no fold.' },
  health: {
    recordCopy: () =>
      'A copy, not a second record. Before you delete it, check that the original has every line of its trail.',
  },
  memory: {
    entry: (text) => `"${text}"`,
    noEntries: () => 'The memory has changed since you looked. Choose the entries again.',
  },
  undo: {
    nothing: (_name, days) => `There is nothing of it to undo from the last ${days} days.`,
    alreadyUndone: () => 'That has been undone already.',
    noData: () =>
      'This device has no copy from before that write. Undo its whole change set, or undo it on the device that made it.',
  },
  history: {
    noSuchSet: () => 'Those changes are not in this device’s history. They may have expired.',
    notInSet: (path) => `${path} is not among those changes.`,
    noSuchVersion: (path) => `That version of ${path} is no longer kept.`,
  },
} satisfies Rewording;

type English = typeof onScreen;

/** A translation rewords the same sentences. */
export type OnScreen = {
  [Section in keyof English]: Pick<Catalogue[Section], keyof English[Section] & keyof Catalogue[Section]>;
};
