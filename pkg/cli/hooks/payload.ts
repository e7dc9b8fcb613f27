import type { Terminal } from '../terminal';

export type Fields = Readonly<Record<string, unknown>>;

/** What a client sends. Read without zod, which a call outside the vault should not wait for. */
export interface Payload {
  readonly event: string;
  readonly session: string;
  readonly cwd: string;
  /** Set under `signoff run exec`, and for a Hermes cron job, whose session id names the job and the run. */
  readonly run?: string;
  readonly fields: Fields;
  /** Hermes puts most of an event here. */
  readonly extra: Fields;
}

export function readPayload(terminal: Terminal, input: string): Payload {
  const fields = fieldsOf(jsonIn(input));
  const event = textOf(fields.hook_event_name);
  if (!event) throw new Error('Standard input must be a JSON object with "hook_event_name".');
  const session = textOf(fields.session_id) ?? '';
  return {
    event,
    session,
    cwd: textOf(fields.cwd) || terminal.cwd(),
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

export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}
