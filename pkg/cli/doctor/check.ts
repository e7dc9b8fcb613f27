import type { Client } from '../clients/client';
import { pathsOf, type UserMachine } from '../clients/machine';
import type { Argv } from '../clients/quoting';
import type { InstallSession } from '../install/install-session';
import type { VaultInstructions } from '../install/instructions';

/** These names, and the levels and states below, appear in JSON output. */
export type CheckName =
  'registered' | 'starts' | 'instructions' | 'hooks' | 'skills' | 'path' | 'receipt' | 'routes';

export interface DoctorFinding {
  /** Only a `problem` fails the check. `waiting` is a trust prompt that the person has yet to answer. */
  readonly level: 'problem' | 'waiting' | 'note';
  readonly message: string;
  readonly fix: string;
}

/** One cell of the table. Its state is `-` where there is nothing to check. */
export interface CheckResult {
  readonly state: string;
  readonly findings: readonly DoctorFinding[];
}

export interface CheckContext {
  readonly session: InstallSession;
  readonly instructions: VaultInstructions;
  readonly client: Client;
  /** The sentence that tells how to install this client again. */
  readonly reinstall: string;
}

export const OK: CheckResult = { state: 'ok', findings: [] };
export const UNUSED: CheckResult = { state: '-', findings: [] };

export function problem(state: string, message: string, fix: string): CheckResult {
  return { state, findings: [{ level: 'problem', message, fix }] };
}

/** Joins the findings, and takes the state of the most severe result. */
export function combineResults(results: readonly CheckResult[]): CheckResult {
  const having = (level: DoctorFinding['level']) =>
    results.find(({ findings }) => findings.some((each) => each.level === level));
  const { state } = having('problem') ?? having('waiting') ?? results[0] ?? OK;
  return { state, findings: results.flatMap(({ findings }) => findings) };
}

/**
 * Why an entry's command is not ours, or cannot run. A command that is not ours may hold a key, so it is never quoted.
 */
export function commandProblem(
  machine: UserMachine,
  [node, script = '']: Argv,
  bundle: string,
): string | undefined {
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
