import { readSync, writeSync } from 'node:fs';
import { namedAgent } from '../named-agent';
import { HOOK_CLIENTS, HOOK_EVENTS } from './events';
import type { Answer, Hook } from './hook';
import { readPayload } from './payload';
import { hasFailed, toolSteps } from './tool-call';
import { realVault, vaultChanges } from './vault-changes';

export const USAGE = `Usage: signoff hook ${HOOK_CLIENTS.join('|')} [--vault DIR] [--agent NAME]`;

/** Every client takes 2 for a denial, and 1 for a fault that blocks nothing. */
const EXIT = { fault: 1, denied: 2 } as const;

export interface HookOptions {
  readonly vault?: string;
  readonly agent?: string;
}

/** Answers the event on standard input, and sets the exit code. It never throws. */
export async function runHook(client: string | undefined, options: HookOptions): Promise<void> {
  try {
    const answer = await answerEvent(client, options);
    if (answer?.denial) {
      process.exitCode = EXIT.denied;
      writeSync(2, `${answer.denial}\n`);
    } else if (answer?.json) process.stdout.write(`${JSON.stringify(answer.json)}\n`);
  } catch (error) {
    reportFault(error);
  }
}

export function reportFault(error: unknown): void {
  process.exitCode = EXIT.fault;
  process.stderr.write(`signoff hook: ${error instanceof Error ? error.message : String(error)}\n`);
}

/** The core is imported late, and by moment, so that a call outside the vault evaluates none of it. */
async function answerEvent(name: string | undefined, options: HookOptions): Promise<Answer | undefined> {
  const client = HOOK_CLIENTS.find((each) => each === name);
  if (!client) throw new Error(`${name ? `There is no hook for "${name}".` : 'Name a client.'} ${USAGE}`);
  const payload = readPayload(await readInput());
  const event = HOOK_EVENTS[client].find((each) => each.name === payload.event);
  if (!event) throw new Error(`"${payload.event}" is not an event that the hook for ${client} answers.`);

  const root = realVault(options.vault) ?? (await import('../find-vault')).findVault(options.vault);
  const agent = namedAgent(options.agent) ?? client;
  const hook: Hook = { client, root: realVault(root) ?? root, agent, payload };
  if (event.moment === 'start') return (await import('./on-start')).onStart(hook);
  if (event.moment === 'stop') return (await import('./on-stop')).onStop(hook);

  const changes = vaultChanges(hook, toolSteps(hook));
  if (changes.length === 0) return undefined;
  if (event.moment === 'before') return (await import('./before-tool')).beforeTool(hook, changes);
  await (await import('./after-tool')).afterTool(hook, changes, hasFailed(payload));
  return undefined;
}

/** `process.stdin` takes several milliseconds to set up, so it is only for a pipe that cannot be waited on. */
async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  try {
    for (let size = 1; size > 0;) {
      const chunk = Buffer.allocUnsafe(2 ** 16);
      size = readSync(0, chunk);
      chunks.push(chunk.subarray(0, size));
    }
  } catch {
    for await (const chunk of process.stdin) chunks.push(chunk as Buffer);
  }
  return Buffer.concat(chunks).toString();
}
