import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type * as z from 'zod/mini';
import { moveNote } from '../../src/core/app/move';
import { perform } from '../../src/core/app/perform';
import { undo } from '../../src/core/app/undo/operations';
import { openReview } from '../../src/core/app/views/operations';
import { proposeArchive, writeNote } from '../../src/core/app/write';
import { PERSON } from '../../src/core/base/caller';
import { decide } from '../../src/core/review/decisions/operations';
import { foldHandoff, submitHandoff } from '../../src/core/review/handoffs/operations';
import { claimJob } from '../../src/core/review/jobs/claim';
import { createJob } from '../../src/core/review/jobs/operations';
import type { Operation } from '../../src/core/vault/operation';
import type { Ports } from '../../src/core/vault/ports';
import { en } from '../../src/locales/en';

/** One change to cut short, both as a command line and as a call of the core. */
export interface Act {
  readonly args: readonly string[];
  readonly run: (ports: Ports) => Promise<unknown>;
}

const LONG = 'A line that makes the note long enough to be written in parts. 笔记 ghi chú\n'.repeat(2000);
const FILES = {
  'AGENTS.md': '---\nroute_map: routes.json\n---\n',
  'routes.json': JSON.stringify({ routes: { free: { path: 'Free', write: 'free' }, archive: 'Archive' } }),
  'Free/Note.md': LONG,
  'Plan.md': LONG,
  'Old.md': 'See [the plan](./Plan.md).\n',
  'Index.md': '[[/Old]]\n',
  'Free/Topic/Idea.md': 'From [the note](../Note.md).\n',
  'Free/Topic/Sketch.png': 'Not a picture',
  'Free/Links.md': '[[Idea]] ![](Topic/Sketch.png)\n',
  'Free/Board.canvas': JSON.stringify({ nodes: [{ type: 'file', file: 'Free/Topic/Idea.md' }] }),
  'Proxy.md': 'The blog is on 8443.\n',
};

export function furnish(root: string): void {
  for (const [path, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

export function call<Schema extends z.ZodMiniType, Output>(
  ports: Ports,
  caller: string,
  operation: Operation<Schema, Output>,
  input: z.input<Schema>,
) {
  return perform({ ...ports, caller, t: en }, operation, input);
}

function writing(target: string, mode: 'append' | 'create'): Act {
  return {
    args: ['--agent', 'codex', 'write', target, '--mode', mode, '--text', 'New line'],
    run: (ports) => call(ports, 'codex', writeNote, { target, mode, text: 'New line' }),
  };
}

function moving(from: string, to: string): Act {
  return {
    args: ['--agent', 'codex', 'move', from, to],
    run: (ports) => call(ports, 'codex', moveNote, { from, to }),
  };
}

async function approving(ports: Ports, id: string | null): Promise<Act> {
  if (id === null) throw new Error('There is nothing to approve.');
  const { shown } = await call(ports, PERSON, openReview, { id });
  return {
    args: ['approve', id],
    run: (each) => call(each, PERSON, decide, { id, decision: 'approve', shown }),
  };
}

/** Each prepares a furnished vault, and gives the change. */
export const SCENES: Record<string, (ports: Ports) => Promise<Act>> = {
  write: async () => writing('Free/Note.md', 'append'),
  create: async () => writing('Free/New/Note.md', 'create'),
  propose: async () => writing('Plan.md', 'append'),

  async claim(ports) {
    const contract = { jobId: 'j1', intent: 'Test', allowedActions: ['run_tests'], plan: ['Test'] };
    await call(ports, 'hermes', createJob, { contract });
    return { args: ['--agent', 'codex', 'job', 'claim'], run: (each) => call(each, 'codex', claimJob, {}) };
  },

  async approve(ports) {
    const request = { target: 'Plan.md', mode: 'append', text: 'New line' } as const;
    return approving(ports, (await call(ports, 'codex', writeNote, request)).id);
  },

  archive: async (ports) =>
    approving(ports, (await call(ports, 'codex', proposeArchive, { target: 'Old.md' })).id),

  move: async () => moving('Free/Topic/Idea.md', 'Free/New/Deep/Thought.md'),
  'move a folder': async () => moving('Free/Topic', 'Free/Done/Subject'),
  'change case': async () => moving('Free/Topic/Idea.md', 'Free/Topic/IDEA.md'),

  'approve a move': async (ports) =>
    approving(ports, (await call(ports, 'codex', moveNote, { from: 'Old.md', to: 'Free/New.md' })).id),

  async 'undo a move'(ports) {
    const { id } = await call(ports, 'codex', moveNote, {
      from: 'Free/Topic/Idea.md',
      to: 'Free/Thought.md',
    });
    return {
      args: ['--agent', 'codex', 'undo', id ?? ''],
      run: (each) => call(each, 'codex', undo, { id: id ?? '' }),
    };
  },

  async fold(ports) {
    const facts = [{ key: 'blog.port', value: '8443', source_path: 'Proxy.md' }];
    const handoff = {
      tool: 'codex',
      summary: 'Moved',
      changes: ['a'],
      verification: ['b'],
      rollback: 'c',
      facts,
    };
    const { id } = await call(ports, 'codex', submitHandoff, { handoff });
    await (await approving(ports, id)).run(ports);
    return approving(ports, (await call(ports, PERSON, foldHandoff, { id })).proposal);
  },
};
