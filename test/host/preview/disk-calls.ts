import * as z from 'zod/mini';
import type { Disk } from '../disk';

const path = z.string();

/** What the page may ask of the disk. Bytes travel in Base64. */
const diskCall = z.discriminatedUnion('method', [
  z.object({ method: z.enum(['scan', 'list', 'stat', 'read', 'readBytes', 'makeFolder', 'remove']), path }),
  z.object({ method: z.literal('readMany'), paths: z.array(path) }),
  z.object({ method: z.enum(['write', 'append']), path, text: z.string() }),
  z.object({ method: z.literal('writeBytes'), path, base64: z.string() }),
  z.object({ method: z.literal('move'), path, to: path }),
]);

export type DiskCall = z.infer<typeof diskCall>;

export interface DiskAnswer {
  value?: unknown;
  error?: { message: string; code?: string };
}

async function perform(disk: Disk, call: DiskCall): Promise<unknown> {
  switch (call.method) {
    case 'readMany':
      return disk.readMany(call.paths);
    case 'readBytes':
      return Buffer.from(await disk.readBytes(call.path)).toString('base64');
    case 'writeBytes':
      return disk.write(call.path, Buffer.from(call.base64, 'base64'));
    case 'write':
    case 'append':
      return disk[call.method](call.path, call.text);
    case 'move':
      return disk.move(call.path, call.to);
    default:
      return disk[call.method](call.path);
  }
}

/** A failure is an answer like any other: an HTTP error would show in the page's console as a fault. */
export async function answerDiskCall(disk: Disk, json: string): Promise<DiskAnswer> {
  try {
    return { value: await perform(disk, diskCall.parse(JSON.parse(json))) };
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    return { error: { message, code } };
  }
}
