import type { ComponentChildren } from 'preact';
import { parentOf, titleOf } from '../../core/base/paths';
import { FileLink } from './file-link';

interface Props {
  readonly about: { readonly path: string; readonly message: string };
  readonly corner?: ComponentChildren;
  readonly children?: ComponentChildren;
}

/** A list's row that says something about one file. */
export function FileItem({ about: { path, message }, corner, children }: Props) {
  return (
    <div class="signoff-item">
      <div class="signoff-item-head">
        <FileLink path={path} class="signoff-item-title">
          {titleOf(path)}
        </FileLink>
        {corner}
      </div>
      {parentOf(path) && <div class="signoff-folder">{parentOf(path)}</div>}
      <p class="signoff-item-text">{message}</p>
      {children}
    </div>
  );
}
