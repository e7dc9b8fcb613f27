import { readFileSync } from 'node:fs';
import { orNothing } from '../../node/or-nothing';
import { textOf, type Payload } from './payload';

/** A write's reply, as text or as JSON that a transcript has escaped. A listing of the log has the ids too, but not so. */
const WRITE_REPLY = /(?:Undo: signoff undo |outcome\W{1,20}written[^{}]{0,4000}?"id\\*"\W{1,20})([\w-]+)/g;

/** The ids of the writes that this session made through `signoff`. None where the client shows no transcript. */
export function ownWrites({ fields, extra }: Payload): Set<string> {
  const transcript = extra.conversation_history
    ? JSON.stringify(extra.conversation_history)
    : orNothing(() => readFileSync(textOf(fields.transcript_path) ?? '', 'latin1'));
  return new Set(Array.from((transcript ?? '').matchAll(WRITE_REPLY), ([, id = '']) => id));
}
