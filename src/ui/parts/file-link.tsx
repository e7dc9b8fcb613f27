import type { ComponentChildren } from 'preact';
import { extensionOf } from '../../core/base/vault/paths';
import { useDesk, type Desk } from '../desk';
import { editJson } from '../dialogs/json-dialog';

export function openFile(desk: Desk, path: string, event?: MouseEvent): void {
  if (extensionOf(path) === 'json') editJson(desk, path);
  else desk.openNote(path, event);
}

interface FileLinkProps {
  readonly path: string;
  readonly class: string;
  readonly onOpen?: () => void;
  readonly children: ComponentChildren;
}

/** Plain text once the file is gone. */
export function FileLink({ path, class: className, onOpen, children }: FileLinkProps) {
  const desk = useDesk();
  if (!desk.exists(path)) return <span class={className}>{children}</span>;
  return (
    <button
      type="button"
      class={`signoff-plain ${className}`}
      onClick={(event) => {
        onOpen?.();
        openFile(desk, path, event);
      }}
    >
      {children}
    </button>
  );
}
