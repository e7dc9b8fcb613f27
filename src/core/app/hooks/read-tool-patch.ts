import type { ToolHunk } from './apply-hunks';
import type { FileEdit } from './file-edit';

/** A file as the agent named it, and what is to be done to it. */
export interface ToolStep {
  readonly file: string;
  /** The edit, or `arrive` when the file at `from` is moved to this path. */
  readonly edit: FileEdit | { readonly kind: 'arrive'; readonly from: string };
}

interface Section {
  readonly verb: string;
  readonly file: string;
  readonly body: string[];
}

const HEADER = /^\*\*\*\s*(Add|Update|Delete|Move)\s+File:\s*(.+)/;

/** Reads `*** Begin Patch` text in Codex's and Hermes's dialects. Malformed parts are left for the tool to reject. */
export function readToolPatch(patch: string): ToolStep[] {
  const sections: Section[] = [];
  for (const line of patch.trimEnd().split(/\r?\n/)) {
    const open = sections[sections.length - 1];
    // Codex allows spaces before a marker, except where they make it a line of context.
    const marker = open?.verb === 'Update' ? line : line.trim();
    if (/^\*\*\*\s*End\s+Patch\s*$/.test(marker)) break;
    const [, verb, file] = HEADER.exec(marker) ?? [];
    if (verb && file) sections.push({ verb, file: file.trim(), body: [] });
    else open?.body.push(line);
  }
  return sections.flatMap(stepsOf);
}

function stepsOf({ verb, file, body }: Section): ToolStep[] {
  if (verb === 'Delete') return [{ file, edit: { kind: 'remove' } }];
  if (verb === 'Add') {
    const lines = body.filter((line) => line.startsWith('+')).map((line) => `${line.slice(1)}\n`);
    return [{ file, edit: { kind: 'write', text: lines.join('') } }];
  }
  if (verb === 'Move') {
    const [, from, to] = /^(.+?)->(.+)/.exec(file) ?? [];
    return from && to ? moved(from.trim(), to.trim()) : [];
  }
  const to = /^\*\*\* Move to:(.+)/.exec(body[0] ?? '')?.[1]?.trim();
  const edit = { kind: 'hunks', hunks: hunksIn(to ? body.slice(1) : body) } as const;
  return [...(to && to !== file ? moved(file, to) : []), { file: to || file, edit }];
}

function moved(from: string, to: string): ToolStep[] {
  return [
    { file: from, edit: { kind: 'remove' } },
    { file: to, edit: { kind: 'arrive', from } },
  ];
}

function hunksIn(body: readonly string[]): ToolHunk[] {
  let open: ToolHunk = { lines: [] };
  const hunks = [open];
  for (const line of body) {
    if (line.startsWith('@@')) {
      const [hint = '', afterClosing] = line.slice(2).split('@@');
      hunks.push((open = { hint: hint.trim(), addsUnderHint: afterClosing !== undefined, lines: [] }));
    } else if (line.trim() === '*** End of File') open.isAtEnd = true;
    else if (!line.startsWith('\\')) open.lines.push(/^[^ +-]/.test(line) ? ` ${line}` : line);
  }
  return hunks.filter(({ lines }) => lines.some((line) => line !== ''));
}
