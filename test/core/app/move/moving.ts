import { moveNote } from '../../../../src/core/app/move';
import { audited } from '../../../support/audited';

export const CANVAS = (file) => JSON.stringify({ nodes: [{ type: 'file', file }] });

export const LINKED = {
  'Free/a/Old.md': 'See [the board](../Board.md) and [[#Goals]].\n\n## Goals\n',
  'Free/a/图.png': 'not a picture',
  'Free/Index.md': '---\nup: "[[Old]]"\n---\n[[Old#Goals|why]] ![[图.png]]\r\n[md](a/Old.md) `[[Old]]`\r\n',
  'Free/Map.canvas': CANVAS('Free/a/Old.md'),
  'Append/Diary.md': '- Worked on [[Old]]\n',
};

/** All but the product's own notes. */
export const notesIn = (vault) =>
  Object.fromEntries(Object.entries(vault.snapshot()).filter(([path]) => !path.startsWith('Signoff/')));

/** A vault with a history, in which `move(from, to)` moves as codex. */
export async function moving(files = {}) {
  const device = await audited({ ...LINKED, ...files });
  const move = (from, to, { agent = 'codex', ...options } = {}) =>
    device.vault.as(agent)(moveNote, { from, to, ...options });
  return { ...device, shellMove: device.move, move, before: notesIn(device.vault) };
}
