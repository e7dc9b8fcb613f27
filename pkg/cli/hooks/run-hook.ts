import { resolve } from 'node:path';
import { TooLargeError } from '../../node/read-whole';
import { isFromCursor } from '../clients/cursor';
import { hookEventsOf, type HookProtocol } from '../clients/hook-protocol';
import { clientKindNamed, HOOK_CLIENTS } from '../clients/registry';
import { namedAgent, type Terminal } from '../terminal';
import { hasFailed, readHookPayload, toolSteps, type Hook, type HookAnswer } from './hook';
import { isOpaqueTool, reachOf } from './shell-reach';
import { realVault, vaultChanges } from './vault-changes';

const USAGE = `Usage: signoff hook ${HOOK_CLIENTS.join('|')} [--vault DIR] [--agent NAME] [--json]`;

const HELP = `${USAGE}

Checks an agent's own file tools, and records what its shell commands change. The client runs it, and sends the event on standard input.
"signoff install" registers it.

Exit codes: 0 go on, 1 the hook itself failed and nothing is blocked, 2 the write is denied.
With --json a denial is an answer in the client's own format instead, and the exit code is 0.
`;

/** Every client takes 2 for a denial, though some show it as a hook that failed, and 1 for a fault that blocks nothing. */
const EXIT = { fault: 1, denied: 2 } as const;

interface HookOptions {
  readonly client?: string;
  readonly vault?: string;
  readonly agent?: string;
  readonly json?: boolean;
}

/** Answers the event that `readInput` gives, and sets the exit code. It never throws. */
export async function runHook(
  terminal: Terminal,
  readInput: () => Promise<string>,
  args: readonly string[] = terminal.argv.slice(3),
): Promise<void> {
  try {
    if (args.includes('--help') || args.includes('-h')) return void terminal.stdout.write(HELP);
    const { client, ...options } = readArguments(args);
    const protocol = clientKindNamed(client)?.hooks;
    if (!client || !protocol)
      throw new Error(`${client ? `There is no hook for "${client}".` : 'Name a client.'} ${USAGE}`);
    const answer = await answerEvent(terminal, client, protocol, options, readInput).catch(denyIfTooLarge);
    const json = answer?.denial
      ? options.json && protocol.denialReply(answer.denial, protocol.events.before)
      : answer?.json;
    if (json) terminal.stdout.write(`${JSON.stringify(json)}\n`);
    else if (answer?.denial) {
      terminal.exitCode = EXIT.denied;
      terminal.stderr.write(`${answer.denial}\n`);
    }
  } catch (error) {
    terminal.exitCode = EXIT.fault;
    terminal.stderr.write(`signoff hook: ${error instanceof Error ? error.message : String(error)}\n`);
  }
}

/** What is too large to check must not go ahead unchecked. */
function denyIfTooLarge(error: unknown): HookAnswer {
  if (error instanceof TooLargeError) return { denial: `signoff hook: ${error.message}` };
  throw error;
}

/** Parsed by hand, since loading commander or `node:util`'s parser would slow down every tool call. */
function readArguments(args: readonly string[]): HookOptions {
  const words = args
    .filter((word) => word !== '--json')
    .flatMap((word) => /^(--\w+)=(.*)$/s.exec(word)?.slice(1) ?? word);
  const options: Record<string, string> = {};
  let client: string | undefined;
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const value = ['--vault', '--agent'].includes(word) ? words.shift() : undefined;
    if (value !== undefined) options[word.slice(2)] = value;
    else if (word.startsWith('-') || client) throw new Error(`Cannot use "${word}". ${USAGE}`);
    else client = word;
  }
  return { ...options, client, json: args.includes('--json') };
}

/** The core is in other bundles, which are loaded only for an event that needs them. */
async function answerEvent(
  terminal: Terminal,
  name: string,
  protocol: HookProtocol,
  options: HookOptions,
  readInput: () => Promise<string>,
): Promise<HookAnswer | undefined> {
  const payload = readHookPayload(terminal, protocol, await readInput());
  // Cursor's own entry answers, under Cursor's name.
  if (name !== 'cursor' && isFromCursor(payload.fields)) return undefined;
  const event = hookEventsOf(protocol).find((each) => each.name === payload.event);
  if (!event) throw new Error(`"${payload.event}" is not an event that the hook for ${name} answers.`);

  const root =
    realVault(options.vault && resolve(terminal.cwd(), options.vault)) ??
    (await import('../bundles/hook-tool')).findVault(terminal, options.vault);
  const agent = namedAgent(terminal, options.agent) ?? name;
  const hook: Hook = {
    client: name,
    protocol,
    root: realVault(root) ?? root,
    spelledRoot: options.vault,
    agent,
    payload,
    env: terminal.env,
  };
  if (event.moment === 'start') return (await import('../bundles/hook-session')).onStart(hook);
  if (event.moment === 'stop') return (await import('../bundles/hook-session')).onStop(hook);

  if (isOpaqueTool(hook)) {
    const reach = reachOf(hook);
    if (!reach) return undefined;
    const { beforeShell, afterShell } = await import('../bundles/hook-shell');
    return event.moment === 'before' ? beforeShell(hook, reach) : afterShell(hook);
  }

  const changes = vaultChanges(hook, toolSteps(hook));
  if (changes.length === 0) return undefined;
  const { beforeTool, afterTool } = await import('../bundles/hook-tool');
  if (event.moment === 'before') return beforeTool(hook, changes);
  await afterTool(hook, changes, hasFailed(payload));
  return undefined;
}
