import type { FileEdit } from '../../../src/core/app/hooks/file-edit';
import { readToolPatch, type ToolStep } from '../../../src/core/app/hooks/read-tool-patch';
import type { HookClient } from './events';
import { asString, fieldsOf, jsonIn, type Fields, type Hook, type HookPayload } from './hook';

type Reader = (input: Fields) => ToolStep[];

const write = (pathKey: string): Reader => {
  return (input) => [{ file: text(input, pathKey), edit: { kind: 'write', text: text(input, 'content') } }];
};
const replace = (pathKey: string): Reader => {
  return (input) => [{ file: text(input, pathKey), edit: replacement(input) }];
};

/** Each client's file tools. The matchers in `events.ts` name the same. */
export const FILE_TOOLS: Readonly<Record<HookClient, Readonly<Record<string, Reader>>>> = {
  claude: {
    Write: write('file_path'),
    Edit: replace('file_path'),
    MultiEdit: (input) =>
      [input.edits]
        .flat()
        .map((each) => ({ file: text(input, 'file_path'), edit: replacement(fieldsOf(each)) })),
    NotebookEdit: (input) => [
      { file: text(input, 'notebook_path'), edit: { kind: 'cell', text: asString(input.new_source) ?? '' } },
    ],
  },
  codex: { apply_patch: (input) => readToolPatch(text(input, 'command')) },
  gemini: { write_file: write('file_path'), replace: replace('file_path') },
  hermes: {
    write_file: write('path'),
    patch: (input) => (input.mode === 'patch' ? readToolPatch(text(input, 'patch')) : replace('path')(input)),
  },
};

/** Empty for any other tool. */
export function toolSteps({ client, payload }: Hook): ToolStep[] {
  const [, read] =
    Object.entries(FILE_TOOLS[client]).find(([name]) => name === payload.fields.tool_name) ?? [];
  return read?.(fieldsOf(payload.fields.tool_input)) ?? [];
}

/** Gemini CLI and Hermes send their event after a failed call too, and Hermes even after a denied one. */
export function hasFailed({ fields, extra }: HookPayload): boolean {
  const results = [fields.tool_response, extra.result].map((result) =>
    fieldsOf(typeof result === 'string' ? jsonIn(result) : result),
  );
  return (extra.status ?? 'ok') !== 'ok' || results.some(({ error, success }) => error || success === false);
}

function replacement(input: Fields): FileEdit {
  const [find, fresh] = [text(input, 'old_string'), text(input, 'new_string')];
  // That is how these tools are asked for a new file.
  if (find === '') return { kind: 'write', text: fresh };
  const all = String(input.replace_all ?? input.allow_multiple) === 'true';
  // Older versions of Gemini CLI take a count instead.
  return { kind: 'replace', find, text: fresh, all: all || Number(input.expected_replacements) > 1 };
}

function text(input: Fields, key: string): string {
  const value = asString(input[key]);
  if (value === undefined) throw new Error(`The tool's input has no "${key}", so the call was not checked.`);
  return value;
}
