/** A line up to the end of its box, with what comes before the box, and the mark in it. */
export const TASK = /^([\s>]*(?:[-*+]|\d+[.)])\s+)\[(.)\](?= )/;

export function createCheckbox(isChecked: boolean): HTMLInputElement {
  const attr = { 'aria-label': 'Done', checked: isChecked ? '' : null };
  return createEl('input', { cls: 'task-list-item-checkbox', type: 'checkbox', attr });
}

export function toggleTask(text: string, lineNumber: number): string {
  const toggle = (_: string, before: string, status: string) => `${before}[${status === ' ' ? 'x' : ' '}]`;
  const lines = text.split('\n');
  return lines.map((line, at) => (at === lineNumber ? line.replace(TASK, toggle) : line)).join('\n');
}
