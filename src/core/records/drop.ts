import { agentCalled, isAgentName, UNKNOWN_AGENT } from '../base/caller';
import { sha256Hex } from '../base/hash';
import type { JsonObject } from '../base/json';
import type { Context } from '../vault/context';
import { assembleRecord } from './assemble-record';
import { composeNewRecord } from './compose';
import type { Fingerprint } from './drops/drop-list';
import { readRecordNote } from './read-record-note';
import type { SignoffRecord, SubmittableType } from './record';

export interface Drop {
  readonly mark: Fingerprint;
  readonly modifiedAt: number;
  readonly fields: JsonObject;
}

/**
 * The record that a dropped file makes, before any note is written. Its ids come from the content and its time
 * from the file, so two devices that take the file in write the same note.
 */
export function recordOfDrop(context: Context, type: SubmittableType, drop: Drop): SignoffRecord | undefined {
  const { mark, fields } = drop;
  const { path, digest } = mark;
  const { control } = context;
  const sender = { ...context, caller: senderOf(fields) };
  const { id = `${type.kind}-${digest}`, steps } = type.begin(fields, sender);
  const eventIds = steps.map(({ action, to }) => sha256Hex(`${digest} ${action} ${to}`).slice(0, 8));
  const [first, ...rest] = steps;
  const { path: notePath, text } = composeNewRecord(
    {
      ...sender,
      control: { ...control, policy: { ...control.policy, timezone: control.policy.timezone ?? 'UTC' } },
      // Whole seconds, since sync services round file times differently.
      clock: { now: () => new Date(Math.floor(drop.modifiedAt / 1000) * 1000) },
      ids: { next: () => eventIds.shift() ?? '', device: () => 'drop' },
    },
    type,
    id,
    [{ ...first, source: path, digest }, ...rest],
  );
  const { record } = assembleRecord(context, type, id, [{ path, text, note: readRecordNote(text) }]);
  return record && { ...record, drop: { mark, notePath } };
}

function senderOf(fields: JsonObject): string {
  const name = [fields.agent, fields.tool].find((value) => typeof value === 'string' && isAgentName(value));
  return typeof name === 'string' ? agentCalled(name) : UNKNOWN_AGENT;
}
