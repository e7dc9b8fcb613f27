import type { ControlPlane } from '../../../src/core/vault/config/control-plane';
import { en } from '../../../src/locales/en';

/** Why no agent can write to the vault, however well it is connected. */
export interface WriteBlock {
  readonly kind: 'broken' | 'unmapped' | 'paused';
  readonly message: string;
  readonly fix: string;
}

export function writeBlockOf({ problem, mapPath, pause }: ControlPlane): WriteBlock | undefined {
  if (problem) {
    const message = `Every write by an agent is refused, with its own file tools too where hooks are on. ${problem.message(en)}`;
    return { kind: 'broken', message, fix: `Mend ${problem.path}.` };
  }
  if (mapPath === null) {
    const message =
      'The vault has no route map, so every write through signoff becomes a proposal, and hooks deny every write to a note.';
    return { kind: 'unmapped', message, fix: 'Run signoff init in the vault.' };
  }
  if (!pause) return undefined;
  return {
    kind: 'paused',
    message: 'Agents are paused, so none can write.',
    fix: 'Run signoff resume in the vault.',
  };
}
