import * as z from 'zod/mini';
import type { Catalogue } from '../../locales/catalogue';
import { SignoffError } from '../base/errors';
import { lazy } from '../base/lazy';
import { comparablePath, isHiddenName, nameOf } from '../base/paths';
import type { VaultTree } from '../markdown/note-index';
import { dismissalKey, isInForce, loadDismissals } from '../monitoring/dismissals';
import type { ControlPlane } from '../vault/config/control-plane';
import { today } from '../vault/config/daily-notes';
import { GLOB_SIGN } from '../vault/config/path-patterns';
import type { Prohibition } from '../vault/config/prohibitions';
import { routeNamed } from '../vault/config/route';
import { forgetPlaces } from '../vault/config/seen-places';
import type { Context } from '../vault/context';
import { defineOperation } from '../vault/operation';
import { dismissFinding } from './fixes/dismiss';
import { onDemandFolders } from './vault-state';

/** A prohibition that matches nothing in the vault, and so protects nothing. */
export interface DeadRule {
  /** The file that states it. */
  readonly path: string;
  /** Tells it apart from the file's other findings. */
  readonly subject: string;
  readonly message: string;
  /** Set when its place was there before, which stops agents until the person decides. */
  readonly isLost: boolean;
}

/** The dead rules that the person has not chosen to keep. The vault is listed only if some rule's place is not plainly there. */
export async function openDeadRules(context: Context): Promise<DeadRule[]> {
  const { control, files, t } = context;
  const { lost, noted } = control.seenPlaces;
  const isSure = lost.length === 0 && control.prohibitions.every((rule) => noted.get(rule)?.length);
  const dead = isSure ? [] : deadRulesIn(control, await files.list(''), t);
  const dismissals = dead.length > 0 ? await loadDismissals(context) : undefined;
  return dead.filter(({ path, subject, isLost }) => {
    const dismissal = dismissals?.get(dismissalKey({ rule: 'broken-route', path, subject }));
    return isLost || !dismissal || !isInForce(dismissal, today(context));
  });
}

export function deadRulesIn(control: ControlPlane, { files, folders }: VaultTree, t: Catalogue): DeadRule[] {
  const { problem, prohibitions, seenPlaces } = control;
  if (problem && problem.kind !== 'lost-place') return [];
  const paths = lazy(() => [...folders, ...files].map(comparablePath));
  const onDemand = onDemandFolders(control).map(comparablePath);
  const isAlive = ({ matches, anchors }: Prohibition) =>
    onDemand.some(matches) || paths().some(matches) || anchors.some((anchor) => folders.includes(anchor));
  const isMeantAsPlace = ({ text, isProse, anchors, source }: Prohibition) => {
    // A glob such as `**/drafts` names no place of its own, and is there for those that may come.
    const written = source === 'route' ? routeNamed(control.routes, text)?.path : text;
    if (anchors.length === 0 && GLOB_SIGN.test(written ?? '')) return false;
    // Dot folders are closed to agents anyway, and are not listed.
    if (text.split(/[\\/]/).some((name) => isHiddenName(name) && !/^\.\.?$/.test(name))) return false;
    if (!isProse && !(source === 'never' && /^[a-z-]+$/.test(text) && !routeNamed(control.routes, text)))
      return true;
    // Prose, or a word such as `sudo`, is taken for a misplaced rule only if a folder has that name.
    return folders.some((path) => comparablePath(nameOf(path)) === comparablePath(nameOf(text)));
  };
  return prohibitions
    .filter((rule) => seenPlaces.lost.includes(rule) || (isMeantAsPlace(rule) && !isAlive(rule)))
    .map((rule) => {
      const isLost = seenPlaces.lost.includes(rule);
      const name = t.control.prohibitions[rule.source](rule.text);
      const message = isLost ? t.control.placeLost(name, rule.file) : t.control.matchesNothing(name);
      return { path: rule.file, subject: subjectOf(rule), message, isLost };
    });
}

export const listDeadRules = defineOperation({
  name: 'rule.list',
  access: 'read',
  input: z.object({}),
  run: openDeadRules,
});

/** "Keep the rule": the person knows that its place is not there. It binds again when the place appears. */
export const keepDeadRule = defineOperation({
  name: 'rule.keep',
  access: 'decide',
  input: z.object({ subject: z.string() }),
  run: async (context, { subject }) => {
    const rule = context.control.prohibitions.find((each) => subjectOf(each) === subject);
    if (!rule) throw new SignoffError('not-found', (t) => t.control.ruleGone);
    await dismissFinding.run(context, { rule: 'broken-route', path: rule.file, subject });
    await forgetPlaces(context.files, rule);
  },
});

function subjectOf({ source, text }: Prohibition): string {
  return source === 'route' ? text : `${source}: ${text}`;
}
