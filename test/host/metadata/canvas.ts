import { linktextsOf, parseNote } from './parse-note';

type CanvasNode = Partial<Record<'type' | 'file' | 'text' | 'background', unknown>> | null;

function nodesOf(json: string): CanvasNode[] {
  try {
    const { nodes } = JSON.parse(json) as { nodes?: unknown };
    return Array.isArray(nodes) ? (nodes as CanvasNode[]) : [];
  } catch {
    return [];
  }
}

/** A canvas links through its file cards, its groups' backgrounds and the links in its text cards. */
export function linktextsInCanvas(json: string): string[] {
  return nodesOf(json).flatMap((node) => {
    if (node?.type === 'text' && typeof node.text === 'string') return linktextsOf(parseNote(node.text));
    const path = node?.type === 'file' ? node.file : node?.background;
    return typeof path === 'string' ? [path] : [];
  });
}
