import { ABSENT, isContentHash, isFolderPath, type Change } from '../change';

/** A stretch of a set's changes to one file, with nobody else's in between. */
export interface Step {
  readonly path: string;
  /** Where the file was before, if it moved in this step. */
  readonly from?: string;
  readonly before: string;
  readonly after: string;
  readonly changes: readonly [...Change[], Change];
}

export type FileKind = 'created' | 'edited' | 'moved' | 'deleted';

/** The net effect of a set on one file. */
export interface NetFile {
  readonly path: string;
  readonly from?: string;
  readonly kind: FileKind;
  readonly before: string;
  readonly after: string;
  readonly steps: readonly [Step, ...Step[]];
}

export function lastChangeOf({ changes }: Step): Change {
  return changes.at(-1) ?? changes[0];
}

/** Works out what a set's changes come to for each file and folder. One that ends as it began is left out. */
export function netFiles(changes: readonly Change[]): NetFile[] {
  const byPath = new Map<string, Step[]>();
  for (const change of changes) {
    const { path, before, after } = change;
    const steps = byPath.get(path) ?? [];
    byPath.set(path, withStep(steps, { path, before, after, changes: [change] }));
  }
  if (byPath.size > 1) joinMoves(byPath);
  return [...byPath].flatMap(([path, all]) => {
    const [first, ...later] = all.filter((step) => step.before !== step.after || step.from);
    if (!first) return [];
    const { before } = first;
    const { after } = later.at(-1) ?? first;
    const origin = first.from ?? first.path;
    const from = origin === path || before === ABSENT ? undefined : origin;
    const steps = [first, ...later] as const;
    if (after === ABSENT) return { path: from ?? path, kind: 'deleted' as const, before, after, steps };
    return {
      path,
      from,
      kind: from ? 'moved' : before === ABSENT ? 'created' : 'edited',
      before,
      after,
      steps,
    };
  });
}

function withStep(steps: Step[], step: Step): Step[] {
  const last = steps.at(-1);
  if (last?.after !== step.before || followsReview(last, step)) {
    steps.push(step);
    return steps;
  }
  const origin = last.from ?? last.path;
  const from = origin === step.path || last.before === ABSENT ? undefined : origin;
  // The list is extended in place, since a conversation may change one note thousands of times.
  const changes = last.changes as [...Change[], Change];
  for (const change of step.changes) changes.push(change);
  // A file that moved and was then deleted is simply gone from where it was.
  const place = step.after === ABSENT && from ? { path: from } : { path: step.path, from };
  steps[steps.length - 1] = { ...place, before: last.before, after: step.after, changes };
  return steps;
}

/** A review on another device ends no set here, but an edit after it must be judged by itself. */
function followsReview(last: Step, { before, after, changes }: Step): boolean {
  const isEdit = before !== ABSENT && after !== ABSENT;
  return isEdit && lastChangeOf(last).isReviewed === true && !changes[0].isReviewed;
}

/** Joins each file that the set deleted with the one that it became. */
function joinMoves(byPath: Map<string, Step[]>): void {
  const deleted = new Map<string, string>();
  const lastChange = (path: string) => byPath.get(path)?.at(-1)?.changes.at(-1);
  for (const path of byPath.keys()) {
    const { before = '', after } = lastChange(path) ?? {};
    // A sync delivers the two halves of a move one by one, and then only the content shows that they belong together.
    if (after === ABSENT && isContentHash(before)) deleted.set(before, path);
  }
  const joinSource = (path: string): boolean => {
    const steps = byPath.get(path) ?? [];
    const arrival = steps[0]?.changes[0];
    if (arrival?.before !== ABSENT || isFolderPath(path)) return false;
    const source = arrival.from ?? deleted.get(arrival.after) ?? path;
    const earlier = source !== path && lastChange(source)?.after === ABSENT ? byPath.get(source) : undefined;
    if (!earlier) return false;
    byPath.delete(source);
    byPath.set(path, steps.reduce(withStep, earlier));
    return true;
  };
  // The source may itself have come from somewhere else.
  for (const path of [...byPath.keys()]) while (joinSource(path));
}
