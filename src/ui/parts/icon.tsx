import { setIcon, setTooltip } from 'obsidian';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useRepeatGuard } from './decision-button';

export function Icon({ name }: { name: string }) {
  const el = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => void (el.current && setIcon(el.current, name)), [name]);
  return <span ref={el} class="signoff-icon" aria-hidden="true" />;
}

interface IconButtonProps {
  readonly icon: string;
  readonly label: string;
  /** Whether a click decides something, as a `DecisionButton` does. */
  readonly decides?: boolean;
  readonly onClick: (event: MouseEvent) => void;
}

export function IconButton({ icon, label, decides = false, onClick }: IconButtonProps) {
  const el = useRef<HTMLButtonElement>(null);
  useRepeatGuard(el, decides);
  useLayoutEffect(() => void (el.current && setTooltip(el.current, label)), [label]);
  return (
    <button
      ref={el}
      type="button"
      class="clickable-icon signoff-icon-button"
      aria-label={label}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
