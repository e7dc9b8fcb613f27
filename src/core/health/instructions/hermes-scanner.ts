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

export interface ScannerHit {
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
