import type { ComponentChild } from 'preact';
import { useContext, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { RowWindow, uniqueKeys } from './row-window';
import { ViewportContext } from './scroller';

/** How far beyond each edge of the screen rows are drawn, in pixels, so that scrolling meets no blank. */
const OVERSCAN = 300;

export interface ListProps<Item> {
  readonly items: readonly Item[];
  /** A row with the same key stays in place through an update, with its focus. */
  readonly keyOf: (item: Item) => string;
  /** A row's likely height in pixels, until some have been measured. */
  readonly estimate?: number;
  /** `height` is the room that the row has had so far. */
  readonly children: (item: Item, index: number, height: number) => ComponentChild;
}

export const keyByPath = ({ path }: { path: string }) => path;

/** Draws only the rows that its `Scroller` shows. They may differ in height, and change it. */
export function VirtualList<Item>({ items, keyOf, estimate = 90, children }: ListProps<Item>) {
  const viewport = useContext(ViewportContext);
  if (!viewport) throw new Error('A list was drawn outside of a Scroller.');
  const list = useRef<HTMLUListElement>(null);
  const [rowWindow] = useState(() => new RowWindow(estimate));
  const [, redraw] = useState({});
  const keys = useMemo(() => uniqueKeys(items.map(keyOf)), [items]);
  const rows = rowWindow.place(keys);

  const look = () => {
    const [el, scroller] = [list.current, viewport.el];
    // A hidden tab has no sizes. It keeps the rows that it had, or gets a window's worth.
    if (!el || !scroller || (!scroller.clientHeight && rowWindow.heights.size > 0)) return;
    let focused: number | undefined;
    rows.forEach(({ key, index }, at) => {
      const row = el.children[at];
      if (row && scroller.clientHeight) rowWindow.heights.set(key, row.getBoundingClientRect().height);
      if (row?.contains(el.doc.activeElement)) focused = index;
    });
    const top = scroller.getBoundingClientRect().top - el.getBoundingClientRect().top;
    const bottom = top + (scroller.clientHeight || el.win.innerHeight);
    if (rowWindow.choose(keys, top - OVERSCAN, bottom + OVERSCAN, focused)) redraw({});
  };

  const focusedBefore = list.current?.doc.activeElement as HTMLElement | null | undefined;
  useLayoutEffect(() => {
    const el = list.current;
    // An element loses the focus by being moved among its siblings.
    if (focusedBefore && el?.contains(focusedBefore) && el.doc.activeElement === el.doc.body)
      focusedBefore.focus({ preventScroll: true });
    // Tab must stop in every row of a long list, or it would skip those that are not drawn yet.
    for (const row of el?.children ?? [])
      row.setAttr('tabindex', rows.length < keys.length && !row.querySelector('button, input') ? 0 : null);
    viewport.lists.add(look);
    viewport.updateSoon();
    return () => void viewport.lists.delete(look);
  });

  return (
    <ul ref={list} class="signoff-list" onFocusIn={viewport.updateSoon}>
      {rows.map(({ key, index, gap, height }) => (
        <li
          key={key}
          class="signoff-row"
          style={{ '--signoff-gap': `${gap}px` }}
          aria-setsize={keys.length}
          aria-posinset={index + 1}
        >
          {children(items[index] as Item, index, height)}
        </li>
      ))}
    </ul>
  );
}
