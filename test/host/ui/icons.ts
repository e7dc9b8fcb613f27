import { createElement, icons, type IconNode } from 'lucide';
import { notModelled } from '../strict';

const ICONS: Record<string, IconNode | undefined> = icons;

/**
 * The app draws nothing for an unknown name, which is easy to miss, so this throws.
 * Guess: the app has every icon that this version of Lucide has.
 */
export function setIcon(parent: HTMLElement, icon: string): void {
  const name = icon.replace(/^lucide-/, '');
  const exportName = name.replace(/(?:^|-)(.)/g, (_, initial: string) => initial.toUpperCase());
  const shape = (/^[a-z\d-]+$/.test(name) && ICONS[exportName]) || notModelled(`the icon "${icon}"`);
  parent.replaceChildren(createElement(shape, { class: `svg-icon lucide-${name}` }));
}

/** The app shows a tooltip for any element that has an `aria-label`. */
export function setTooltip(el: HTMLElement, tooltip: string): void {
  el.setAttr('aria-label', tooltip);
}

export function addIconButton(
  parent: HTMLElement,
  cls: string,
  icon: string,
  label: string,
  onClick: (event: MouseEvent) => unknown,
): HTMLElement {
  const button = parent.createDiv({ cls: ['clickable-icon', cls], attr: { role: 'button' } });
  setIcon(button, icon);
  setTooltip(button, label);
  button.addEventListener('click', onClick);
  return button;
}
