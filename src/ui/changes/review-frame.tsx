import type { ComponentChild } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { TEXT_FIELD } from '../dialogs/typed-text';
import { Icon } from '../parts/icon';
import { Scroller } from '../parts/list/scroller';
import { VirtualList } from '../parts/list/virtual-list';
import { useUi } from '../ui-context';

const STEPS: Readonly<Record<string, number>> = { j: 1, k: -1 };
const STEPS_IN_LIST: Readonly<Record<string, number>> = { ...STEPS, ArrowDown: 1, ArrowUp: -1 };
const HUNK_STEPS: Readonly<Record<string, number>> = { n: 1, p: -1 };
const ROW_HEIGHT = 50;

interface Props<Item> {
  readonly head: ComponentChild;
  readonly label: string;
  readonly items: readonly Item[];
  readonly keyOf: (item: Item) => string;
  readonly row: (item: Item) => ComponentChild;
  readonly chosen: Item | undefined;
  /** Where there is room for only one side, whether that is the detail. */
  readonly showsDetail: boolean;
  /** Without an item, it asks to go back to the list. */
  readonly onChoose: (item?: Item) => void;
  readonly children: ComponentChild;
}

/** A list beside the detail of its chosen item, worked by mouse, touch or keyboard. */
export function ReviewFrame<Item>({
  head,
  label,
  items,
  keyOf,
  row,
  chosen,
  showsDetail,
  onChoose,
  children,
}: Props<Item>) {
  const { t } = useUi();
  const frame = useRef<HTMLDivElement>(null);
  const chosenKey = chosen === undefined ? undefined : keyOf(chosen);
  useLayoutEffect(() => frame.current?.focus({ preventScroll: true }), []);
  const hadFocus = frame.current?.contains(frame.current.doc.activeElement);
  // A button that its own press removes would take the keys with it.
  useLayoutEffect(() => {
    const el = frame.current;
    if (hadFocus && el && !el.contains(el.doc.activeElement)) el.focus({ preventScroll: true });
  });
  useLayoutEffect(() => {
    const current = frame.current?.querySelector<HTMLElement>('.signoff-review-list [aria-current="true"]');
    current?.scrollIntoView({ block: 'nearest' });
    if (current?.doc.activeElement?.closest('.signoff-review-list')) current.focus();
  }, [chosenKey]);

  const onKeyDown = (event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey, altKey, isComposing, repeat } = event;
    const [el, target] = [frame.current, event.target as HTMLElement];
    if (!el || ctrlKey || metaKey || altKey || isComposing || target.matches(TEXT_FIELD)) return;
    const step = (target.closest('.signoff-review-list') ? STEPS_IN_LIST : STEPS)[key];
    const hunk = target.closest<HTMLElement>('[data-hunk]');
    if (step) {
      const next = items[items.findIndex((item) => keyOf(item) === chosenKey) + step];
      if (next !== undefined) onChoose(next);
    } else if (key in HUNK_STEPS) {
      const hunks = [...el.querySelectorAll<HTMLElement>('[data-hunk]')];
      hunks[hunk ? hunks.indexOf(hunk) + (HUNK_STEPS[key] ?? 0) : 0]?.focus();
    } else if (/^[a-z]$/.test(key) && !repeat) {
      const scope =
        hunk?.querySelector('.signoff-diff-actions') ?? el.querySelector('.signoff-review-file-head');
      scope?.querySelector<HTMLElement>(`button[aria-keyshortcuts="${key}"]`)?.click();
    } else return;
    event.preventDefault();
  };

  return (
    <div
      ref={frame}
      class={`signoff signoff-review${showsDetail ? ' shows-detail' : ''}`}
      tabIndex={-1}
      onKeyDown={onKeyDown}
    >
      <header class="signoff-review-head">{head}</header>
      <div class="signoff-review-body">
        <Scroller class="signoff-review-list" role="navigation" aria-label={label}>
          <VirtualList items={items} keyOf={keyOf} estimate={ROW_HEIGHT}>
            {(item) => (
              <button
                type="button"
                class="signoff-plain signoff-review-row"
                aria-current={keyOf(item) === chosenKey}
                onClick={() => onChoose(item)}
              >
                {row(item)}
              </button>
            )}
          </VirtualList>
        </Scroller>
        <Scroller key={chosenKey} class="signoff-review-detail" role="region" aria-label={t.reviewTab.detail}>
          <button type="button" class="signoff-plain signoff-review-back" onClick={() => onChoose()}>
            <Icon name="chevron-left" />
            {label}
          </button>
          {children}
        </Scroller>
      </div>
    </div>
  );
}
