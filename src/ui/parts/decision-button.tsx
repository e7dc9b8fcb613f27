import type { ComponentChildren, RefObject } from 'preact';
import { useContext, useLayoutEffect, useRef } from 'preact/hooks';
import { useUi } from '../ui-context';
import { ViewportContext } from './list/scroller';

/** A control that shifts by less than this many pixels, as when its label changes, is still where it was aimed at. */
const SLACK = 8;

/**
 * Puts a control under the `RepeatGuard`, and has it wait when it appears, moves or gets another `subject`. With
 * `isOn` false it is an ordinary control.
 */
export function useRepeatGuard(ref: RefObject<HTMLElement | null>, isOn: boolean, subject?: unknown): void {
  const { repeats } = useUi();
  const viewport = useContext(ViewportContext);
  const last = useRef<{ x: number; y: number; subject: unknown } | undefined>(undefined);
  useLayoutEffect(() => {
    last.current = undefined;
    return isOn && ref.current ? repeats.watch(ref.current) : undefined;
  }, [isOn]);
  useLayoutEffect(() => {
    if (!isOn || !ref.current) return;
    const { left: x, top } = ref.current.getBoundingClientRect();
    // Scrolling is the person's own doing, and does not count as a move.
    const y = top + (viewport?.el?.scrollTop ?? 0);
    const was = last.current;
    if (!was || was.subject !== subject || Math.hypot(x - was.x, y - was.y) > SLACK)
      repeats.hold(ref.current);
    last.current = { x, y, subject };
  });
}

interface Props {
  /** What it decides on, if that can change while the button stays. */
  readonly subject?: unknown;
  /** In a dialog, the key that presses it. */
  readonly letter?: string;
  readonly class?: string;
  readonly disabled?: boolean;
  readonly onClick: () => void;
  readonly children: ComponentChildren;
}

/** Every button that changes the vault by itself is one of these. One that only opens something need not be. */
export function DecisionButton({ subject, letter, children, ...attributes }: Props) {
  const el = useRef<HTMLButtonElement>(null);
  useRepeatGuard(el, true, subject);
  return (
    <button ref={el} type="button" aria-keyshortcuts={letter} {...attributes}>
      {children}
    </button>
  );
}
