import type { Phrase } from '../../../locales/catalogue';
import { redact } from '../../base/secrets/redact';
import { BOM, byteLength } from '../../base/text/decode';
import { shorten } from '../../base/text/inert';
import { findName } from '../../vault/config/instructions';
import { firstHermesHit, type ScannerHit } from './hermes-scanner';

const CODEX_MAX_BYTES = 32_768;
const HERMES_MAX_CHARACTERS = 20_000;

/** Why some agent would not get all of an instructions file. */
export interface InstructionRisk {
  readonly client: 'hermes' | 'codex' | 'claude';
  readonly kind: 'drops' | 'cuts' | 'shadowed';
  readonly message: Phrase;
}

export function risksIn(path: string, text: string): InstructionRisk[] {
  const risks: InstructionRisk[] = [];
  const hit = firstHermesHit(text);
  if (hit) risks.push({ client: 'hermes', kind: 'drops', message: describeHit(path, text, hit) });
  if (byteLength(text) > CODEX_MAX_BYTES)
    risks.push({ client: 'codex', kind: 'cuts', message: (t) => t.setup.codexCuts(path) });
  if ([...text].length > HERMES_MAX_CHARACTERS)
    risks.push({ client: 'hermes', kind: 'cuts', message: (t) => t.setup.hermesCuts(path) });
  return risks;
}

/** Those of the root's files that some agent reads instead of `path`. */
export function shadowsAmong(rootNames: readonly string[], path: string): InstructionRisk[] {
  const readFirstBy = { codex: 'AGENTS.override.md', hermes: 'HERMES.md' };
  return (['codex', 'hermes'] as const).flatMap((client): InstructionRisk[] => {
    const name = findName(rootNames, readFirstBy[client]);
    return name ? [{ client, kind: 'shadowed', message: (t) => t.setup.shadowed(name, path) }] : [];
  });
}

function describeHit(path: string, text: string, hit: ScannerHit): Phrase {
  const line = text.slice(0, hit.index).split('\n').length;
  if (!hit.isInvisible) return (t) => t.setup.hermesDrops(path, line, shorten(redact(hit.text), 60));
  if (hit.index === 0 && hit.text === BOM) return (t) => t.setup.hermesDropsBom(path);
  const character = `U+${hit.text.charCodeAt(0).toString(16).toUpperCase()}`;
  return (t) => t.setup.hermesDropsInvisible(path, line, character);
}
