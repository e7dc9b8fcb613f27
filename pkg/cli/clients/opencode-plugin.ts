// Vault Signoff's plugin for OpenCode, which has no hooks of the usual kind. It runs those in signoff-hooks.json.
import { spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

interface Entry {
  readonly command: string;
  readonly args: string[];
  readonly matcher?: string;
  readonly timeout: number;
}

interface Answer {
  readonly context?: string;
  readonly denial?: string;
}

interface Call {
  readonly tool: string;
  readonly sessionID: string;
  readonly callID: string;
}

interface Part {
  readonly type: string;
  readonly sessionID: string;
  readonly text?: string;
  /** The person's own text has none. */
  readonly time?: { readonly end?: number };
}

type BusEvent =
  | { type: 'session.created'; properties: { info: { id: string; parentID?: string } } }
  | { type: 'message.part.updated'; properties: { part: Part } }
  | { type: 'session.idle'; properties: { sessionID: string } };

function entriesFor(event: string, tool = ''): Entry[] {
  const folder = process.env.XDG_CONFIG_HOME || join(homedir(), '.config');
  try {
    const text = readFileSync(join(folder, 'opencode', 'signoff-hooks.json'), 'utf8');
    const { hooks } = JSON.parse(text) as { hooks: Record<string, Entry[] | undefined> };
    return (hooks[event] ?? []).filter(({ matcher }) => !matcher || new RegExp(matcher).test(tool));
  } catch {
    // As in other clients, a fault blocks nothing. `signoff doctor` reports it.
    return [];
  }
}

function answerIn(output: string): Answer {
  try {
    return JSON.parse(output) as Answer;
  } catch {
    return {};
  }
}

function run({ command, args, timeout }: Entry, input: string): Promise<Answer> {
  return new Promise((done) => {
    const child = spawn(command, args, {
      stdio: ['pipe', 'pipe', 'ignore'],
      timeout: timeout * 1000,
      windowsHide: true,
    });
    let output = '';
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => (output += chunk));
    child.on('error', () => done({})).on('close', () => done(answerIn(output)));
    child.stdin.on('error', () => undefined).end(input);
  });
}

function runAtOnce({ command, args, timeout }: Entry, input: string): Answer {
  const options = { input, encoding: 'utf8', timeout: timeout * 1000, windowsHide: true } as const;
  return answerIn(spawnSync(command, args, options).stdout ?? '');
}

const textsOf = (answers: readonly Answer[], key: keyof Answer) =>
  answers.flatMap((answer) => answer[key] ?? []).join('\n\n');

/** OpenCode takes every export for a plugin, so this is the only one. */
export function VaultSignoff({ directory }: { directory: string }) {
  const parents = new Map<string, string>();
  const lastMessages = new Map<string, string>();
  /** For each session that has begun: what its last stop left to be said. */
  const untold = new Map<string, string>();

  /** A subagent's work belongs to the conversation that started it. */
  const rootOf = (id: string): string => (parents.has(id) ? rootOf(parents.get(id) ?? '') : id);
  const inputFor = (event: string, session: string, fields: object = {}) =>
    JSON.stringify({ hook_event_name: event, session_id: rootOf(session), cwd: directory, ...fields });
  const fire = (event: string, { tool, sessionID, callID }: Call, args: unknown) => {
    const fields = { tool_name: tool, tool_input: args, tool_use_id: callID };
    return Promise.all(
      entriesFor(event, tool).map((entry) => run(entry, inputFor(event, sessionID, fields))),
    );
  };

  return {
    async 'chat.message'(
      { sessionID }: { sessionID: string },
      { message, parts }: { message: { id: string }; parts: object[] },
    ) {
      if (parents.has(sessionID)) return;
      const start = (entry: Entry) => run(entry, inputFor('chat.message', sessionID));
      const text =
        untold.get(sessionID) ?? textsOf(await Promise.all(entriesFor('chat.message').map(start)), 'context');
      untold.set(sessionID, '');
      const id = `prt_${randomUUID().replaceAll('-', '')}`;
      if (text) parts.push({ id, sessionID, messageID: message.id, type: 'text', text, synthetic: true });
    },

    async 'tool.execute.before'(call: Call, { args }: { args: unknown }) {
      const denial = textsOf(await fire('tool.execute.before', call, args), 'denial');
      if (denial) throw new Error(denial);
    },

    async 'tool.execute.after'(
      call: Call & { args: unknown },
      result: { output?: string; content?: object[] },
    ) {
      const text = textsOf(await fire('tool.execute.after', call, call.args), 'context');
      if (!text) return;
      // An MCP server's result has `content`, and any other has `output`.
      if (result.content) result.content.push({ type: 'text', text });
      else result.output = `${result.output ?? ''}\n\n${text}`;
    },

    event({ event: { type, properties } }: { event: BusEvent }) {
      if (type === 'session.created' && properties.info.parentID)
        parents.set(properties.info.id, properties.info.parentID);
      if (type === 'message.part.updated' && properties.part.type === 'text' && properties.part.time?.end)
        lastMessages.set(properties.part.sessionID, properties.part.text ?? '');
      if (type !== 'session.idle' || parents.has(properties.sessionID)) return;

      const { sessionID } = properties;
      const input = inputFor(type, sessionID, { last_assistant_message: lastMessages.get(sessionID) });
      lastMessages.delete(sessionID);
      // OpenCode waits for no event's handler, and `opencode run` exits now.
      const answers = entriesFor(type).map((entry) => runAtOnce(entry, input));
      untold.set(
        sessionID,
        [untold.get(sessionID), textsOf(answers, 'context')].filter(Boolean).join('\n\n'),
      );
    },
  };
}
