import type { Argv, Client } from '../clients/client';
import { pathsOf, type Machine } from '../clients/machine';
import type { Rules } from '../install/sight';
import type { Workbench } from '../install/workbench';

/** Public, as are the other names here. */
export type CheckName =
  'registered' | 'starts' | 'instructions' | 'hooks' | 'skills' | 'path' | 'receipt' | 'routes';

export interface Finding {
  /** Only a `problem` fails the check. `waiting` is a trust prompt that the person has yet to answer. */
  readonly level: 'problem' | 'waiting' | 'note';
  readonly message: string;
  readonly fix: string;
}

/** One cell of the table. Its state is `-` where there is nothing to check. */
export interface Result {
  readonly state: string;
  readonly findings: readonly Finding[];
}

export interface Checkup {
  readonly bench: Workbench;
  readonly rules: Rules;
  readonly client: Client;
  /** The sentence that tells how to install this client again. */
  readonly reinstall: string;
}

export const OK: Result = { state: 'ok', findings: [] };
export const UNUSED: Result = { state: '-', findings: [] };

export function problem(state: string, message: string, fix: string): Result {
  return { state, findings: [{ level: 'problem', message, fix }] };
}

/** With the state of the gravest. */
export function together(results: readonly Result[]): Result {
  const having = (level: Finding['level']) =>
    results.find(({ findings }) => findings.some((each) => each.level === level));
  const { state } = having('problem') ?? having('waiting') ?? results[0] ?? OK;
  return { state, findings: results.flatMap(({ findings }) => findings) };
}

/** Why an entry's command cannot be ours, or cannot run. It names no word of an entry that may be another's. */
export function faultOf(machine: Machine, [node, script = '']: Argv, bundle: string): string | undefined {
  const paths = pathsOf(machine);
  const isNode =
    /^node(?:js)?[\d.-]*(?:\.exe)?$/i.test(paths.basename(node)) || node === machine.realPath(machine.node);
  if (!isNode || !paths.isAbsolute(node) || !paths.isAbsolute(script))
    return 'does not start node and signoff.js by their full paths';
  const gone = [
    node,
    script,
    paths.join(paths.dirname(machine.realPath(script)), 'lib', `${bundle}.js`),
  ].find((file) => !machine.exists(file));
  return gone && `needs ${gone}, which is gone`;
}
