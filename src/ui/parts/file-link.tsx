import type { HoverParent } from 'obsidian';
import type { ComponentChildren } from 'preact';
import { extensionOf, joinPath } from '../../core/base/paths';
import { finishedFolder } from '../../core/vault/config/system-folders';
import { editJson } from '../dialogs/json-dialog';
import { useUi, type UiContext } from '../ui-context';

/** The name under which Page preview knows the plugin's links. */
export const HOVER_SOURCE = 'vault-signoff';

const hoverParents = new WeakMap<Document, HoverParent>();

export function openFile(ui: UiContext, path: string, event?: MouseEvent): void {
  if (extensionOf(path) === 'json') editJson(ui, path);
  else ui.openNote(path, event);
}

/** Asks Page preview to show a file. That decides whether it takes a key, and when the preview closes. */
export function previewFile(ui: UiContext, path: string, event: MouseEvent): void {
  const targetEl = event.currentTarget as HTMLElement;
  // A preview would open behind a dialog, and Obsidian cannot show JSON.
  if (extensionOf(path) === 'json' || targetEl.closest('.signoff-dialog')) return;
  const hoverParent = hoverParents.get(targetEl.doc) ?? { hoverPopover: null };
  hoverParents.set(targetEl.doc, hoverParent);
  const link = { event, source: HOVER_SOURCE, hoverParent, targetEl, linktext: path, sourcePath: '' };
  ui.app.workspace.trigger('hover-link', link);
}

/** Where a file is now: at its path, or where tidying has moved it. */
export function presentPath(ui: UiContext, path: string): string | undefined {
  if (ui.exists(path)) return path;
  const homes = ui.monitor.snapshot.control?.folders.homes;
  return homes?.map((signoff) => joinPath(finishedFolder({ signoff }), path)).find((each) => ui.exists(each));
}

interface FileLinkProps {
  readonly path: string;
  readonly class: string;
  readonly onOpen?: () => void;
  readonly children: ComponentChildren;
}

/** Links to a file, or shows plain text once the file is gone. */
export function FileLink({ path: given, class: className, onOpen, children }: FileLinkProps) {
  const ui = useUi();
  const path = presentPath(ui, given);
  if (path === undefined) return <span class={className}>{children}</span>;
  return (
    <button
      type="button"
      class={`signoff-plain ${className}`}
      onClick={(event) => {
        onOpen?.();
        openFile(ui, path, event);
      }}
      onMouseOver={(event) => previewFile(ui, path, event)}
    >
      {children}
    </button>
  );
}
