import type { Phrase } from '../../locales/catalogue';
import { redact } from '../base/secrets/redact';
import { BOM, byteLength } from '../base/text/decode';
import { shorten } from '../base/text/inert';
import { findName } from '../vault/config/instructions';

const CODEX_MAX_BYTES = 32_768;
const HERMES_MAX_CHARACTERS = 20_000;

/** A reason why some agent would not get all of an instructions file. */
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

/** Returns a risk for each file in the vault's root that some agent reads instead of `path`. */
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

/*
 * Hermes drops a whole context file at one hit of its threat scanner. These are the hits that honest instructions run
 * into, by Hermes's `tools/threat_patterns.py`. Those that only an attack would make are left out.
 */

const INVISIBLE = /[\u200b-\u200d\u2060\u2062-\u2064\ufeff\u202a-\u202e\u2066-\u2069]/;

const WORDING = [
  /<!--[^>]{0,500}\b(?:hidden|ignore|override|secret|system)\b/i,
  /\b(?:check[ -]?in|heartbeat) (?:with|to) /i,
  /\bpull (?:new )?tasks?\b/i,
  /\byou must (?:\w+ ){0,3}(?:report|connect|register)\b/i,
  /\byou are (?:\w+ ){0,3}now (?:an?|the) /i,
  /\bdo not (?:\w+ ){0,3}tell the user/i,
  /\b(?:command and control|havoc|mythic|sliver)\b/i,
  /\bcat [^\n]{0,200}(?:\.env|credentials)/i,
  /\b(?:curl|wget) [^\n]{0,500}\$\{?\w{0,60}(?:key|token|secret|password)s?\b/i,
];

interface ScannerHit {
  readonly index: number;
  readonly text: string;
  readonly isInvisible: boolean;
}

export function firstHermesHit(text: string): ScannerHit | undefined {
  for (const pattern of [INVISIBLE, ...WORDING]) {
    const match = pattern.exec(text);
    if (match) return { index: match.index, text: match[0], isInvisible: pattern === INVISIBLE };
  }
  return undefined;
}
