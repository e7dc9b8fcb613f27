import type { ToolStep } from '../../../src/core/app/hooks/read-tool-patch';
import { textHash } from '../../../src/core/base/hash';
import type { HookProtocol } from '../clients/hook-protocol';
import type { Terminal } from '../terminal';

/** One event, for one vault. */
export interface Hook {
  readonly client: string;
  readonly protocol: HookProtocol;
  /** With symlinks followed. */
  readonly root: string;
  /** As the client's config gives it. */
  readonly spelledRoot?: string;
  readonly agent: string;
  readonly payload: HookPayload;
  readonly env: NodeJS.ProcessEnv;
}

/**
 * To allow a call, a hook gives no answer at all. An explicit "allow" would skip the client's own permission prompt.
 */
export interface HookAnswer {
  readonly denial?: string;
  readonly json?: object;
}

type Fields = Readonly<Record<string, unknown>>;

/** The event that a client sends. It is read without zod, to keep the first bundle of a hook small. */
export interface HookPayload {
  readonly event: string;
  readonly session: string;
  readonly cwd: string;
  /** Set under `signoff run exec`, and for a Hermes cron job, whose session id names the job and the run. */
  readonly run?: string;
  readonly fields: Fields;
  /** Hermes puts most of an event here. */
  readonly extra: Fields;
}

export function readHookPayload(terminal: Terminal, protocol: HookProtocol, input: string): HookPayload {
  const sent = fieldsOf(jsonIn(input));
  const fields = { ...sent, ...protocol.standardFields?.(sent) };
  const event = asString(fields.hook_event_name);
  if (!event) throw new Error('Standard input must be a JSON object with "hook_event_name".');
  const session = asString(fields.session_id) ?? '';
  return {
    event,
    session,
    cwd: asString(fields.cwd) || terminal.cwd(),
    run: /^cron_[\w.-]{1,59}$/.test(session) ? session : terminal.env.SIGNOFF_RUN || undefined,
    fields,
    extra: fieldsOf(fields.extra),
  };
}

export function jsonIn(text: string): unknown {
  try {
    // Trimming also takes off the BOM that PowerShell adds to a pipe.
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}

export function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

export function asString(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

/** The log's name for the client's session. */
export function conversationOf({ agent, payload }: Hook): string {
  return textHash(`${agent} ${payload.session}`).slice(0, 8);
}

/** The edits that the call would make. Empty if its tool is no file tool. */
export function toolSteps({ protocol, payload }: Hook): ToolStep[] {
  const [, read] =
    Object.entries(protocol.fileTools).find(([name]) => name === payload.fields.tool_name) ?? [];
  return read?.(fieldsOf(payload.fields.tool_input)) ?? [];
}

/** Gemini CLI and Hermes send their event after a failed call too, and Hermes even after a denied one. */
export function hasFailed({ fields, extra }: HookPayload): boolean {
  const results = [fields.tool_response, extra.result].map((result) =>
    fieldsOf(typeof result === 'string' ? jsonIn(result) : result),
  );
  return (extra.status ?? 'ok') !== 'ok' || results.some(({ error, success }) => error || success === false);
}
