import * as z from 'zod/mini';
import { normalizeAgentName } from '../../base/caller';
import { SignoffError } from '../../base/errors';
import { isWithin, normalizeVaultPath } from '../../base/paths';
import { startOfDayIn, timestampIn } from '../../base/time';
import { calendarDay, filledText } from '../../base/validation';
import { ABSENT } from '../../history/change';
import { isForgotten } from '../../history/recording/scope';
import { textsOf } from '../../history/sets/file-texts';
import { forgetPaths } from '../../history/snapshot';
import { saveHistory } from '../../history/store/open-history';
import { knownPath, versionsOf } from '../../history/versions';
import { loadAudit, type Audit } from '../../monitoring/audit/findings';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { checkExclusionsKnown } from '../../vault/search/access';
import { concernLines } from './concern-lines';
import { fileTest, filesAt, getSet } from './find-set';
import { setJson } from './set-json';
import { recordVault } from './snapshot';

/** What `--by` takes for the sets by nobody known. */
const NOBODY = ['outside', 'nobody', 'null'];

export const listChanges = defineOperation({
  name: 'changes',
  access: 'report',
  isUnstoppable: true,
  input: z.object({
    since: z.optional(calendarDay),
    path: z.optional(filledText),
    by: z.optional(filledText),
  }),
  run: async (context, { since, path, by }) => {
    const { unreadable } = await recordVault(context);
    const { history, sets, open } = await loadAudit(context);
    if (history.unsaved.some(({ effects, marks }) => effects ?? marks)) await saveHistory(context, history);
    const [now, from] = [
      context.clock.now().getTime(),
      since ? startOfDayIn(since, context.control.policy.timezone) : -Infinity,
    ];
    const due = new Set(
      open.flatMap(({ set, files }) => (files.some(({ dueAt }) => dueAt <= now) ? set : [])),
    );
    const [isAt, name] = [path ? fileTest(path) : undefined, by && normalizeAgentName(by)];
    const chosen = sets.filter(
      ({ at, actor, files }) =>
        at >= from &&
        (!isAt || files.some(isAt)) &&
        (!name || (actor ? isWithin(actor.by, name) : NOBODY.includes(name))),
    );
    const rows = chosen.map((set) => {
      const json = setJson(context, history, set, due.has(set));
      return {
        ...json,
        warnings: json.concerns.length > 0 ? concernLines(context.t, set.files).map(({ text }) => text) : [],
      };
    });
    return { sets: rows, unreadable };
  },
});

/** Gives each file of a set with its two texts, which are absent for an attachment and for a version that is not kept. */
export const showDiff = defineOperation({
  name: 'diff',
  access: 'read',
  isVerbatim: true,
  input: z.object({ id: filledText, path: z.optional(filledText) }),
  run: async (context, { id, path }) => {
    checkExclusionsKnown(context);
    const audit = await loadAudit(context);
    const set = getSet(audit, id);
    const files = [];
    for (const file of filesAt(set, path ? [path] : undefined)) {
      const { kind, from, before, after } = file;
      const texts =
        before === after ? { before: '', after: '' } : await textsOf(context, audit.history, file);
      files.push({ path: file.path, from, kind, texts });
    }
    return { id: set.id, files };
  },
});

/** Throws if the history has nothing of that file. */
export function versionsNamed(
  { control }: Context,
  { history, sets }: Pick<Audit, 'history' | 'sets'>,
  asked: string,
) {
  const path = knownPath(history, normalizeVaultPath(asked));
  const versions = path === undefined || isForgotten(control, path) ? [] : versionsOf(history, sets, path);
  if (versions.length === 0) throw new SignoffError('not-found', (t) => t.history.noVersions(asked));
  return versions;
}

export const listVersions = defineOperation({
  name: 'history',
  access: 'read',
  input: z.object({ path: filledText }),
  run: async (context, { path }) => {
    checkExclusionsKnown(context);
    const audit = await loadAudit(context);
    const all = versionsNamed(context, audit, path);
    const json = all.map(({ hash, at, actor, set = null, path }) => ({
      hash,
      at: timestampIn(new Date(at), context.control.policy.timezone),
      by: actor?.by ?? null,
      set,
      path,
    }));
    const [newest] = json;
    return {
      versions: json.flatMap((version) =>
        version.hash === ABSENT ? [] : { ...version, kept: audit.history.hasCopy(version.hash) },
      ),
      deleted: newest?.hash === ABSENT ? { at: newest.at, by: newest.by, set: newest.set } : null,
    };
  },
});

export const forgetFile = defineOperation({
  name: 'forget',
  access: 'decide',
  isUnstoppable: true,
  input: z.object({ path: filledText }),
  run: async (context, input) => {
    await recordVault(context);
    const audit = await loadAudit(context);
    const { files, changes } = audit.history;
    const folder = `${normalizeVaultPath(input.path)}/`;
    const inFolder = [...files.keys(), ...changes.map(({ path }) => path)].filter(
      (path) => path.startsWith(folder) && !path.endsWith('/'),
    );
    const versions = (inFolder.length > 0 ? [...new Set(inFolder)] : [input.path]).flatMap((path) =>
      versionsNamed(context, audit, path),
    );
    const paths = new Set(versions.map(({ path }) => path));
    const copies = new Set(versions.map(({ hash }) => hash).filter((hash) => audit.history.hasCopy(hash)));
    await forgetPaths(context, (path) => paths.has(path), true);
    return {
      paths: [...paths],
      removed: copies.size,
      existing: [...paths].filter((path) => files.has(path)),
    };
  },
});
