import type { ComponentChildren } from 'preact';
import { extensionOf } from '../../core/base/paths';
import { editJson } from '../dialogs/json-dialog';
import { useUi, type UiContext } from '../ui-context';

export function openFile(ui: UiContext, path: string, event?: MouseEvent): void {
  if (extensionOf(path) === 'json') editJson(ui, path);
  else ui.openNote(path, event);
}

interface FileLinkProps {
  readonly path: string;
  readonly class: string;
  readonly onOpen?: () => void;
  readonly children: ComponentChildren;
}

/** Links to a file, or shows plain text once the file is gone. */
export function FileLink({ path, class: className, onOpen, children }: FileLinkProps) {
  const ui = useUi();
  if (!ui.exists(path)) return <span class={className}>{children}</span>;
  return (
    <button
      type="button"
      class={`signoff-plain ${className}`}
      onClick={(event) => {
        onOpen?.();
        openFile(ui, path, event);
      }}
    >
      {children}
    </button>
  );
}
