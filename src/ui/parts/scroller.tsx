import { createContext, type ComponentChildren, type HTMLAttributes } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { Viewport } from './viewport';

export const ViewportContext = createContext<Viewport | null>(null);

interface Props extends Pick<HTMLAttributes, 'role' | 'aria-label'> {
  readonly class: string;
  readonly children: ComponentChildren;
}

/** The scrolling element that any number of `VirtualList`s share, side by side or one inside another. */
export function Scroller({ class: className, children, ...attributes }: Props) {
  const viewport = useMemo(() => new Viewport(), []);
  useLayoutEffect(() => (viewport.el ? viewport.watch(viewport.el) : undefined), [viewport]);
  return (
    <div
      ref={(el) => void (viewport.el = el)}
      class={`signoff-scroller ${className}`}
      onScroll={viewport.update}
      {...attributes}
    >
      <div class="signoff-scrolled">
        <ViewportContext.Provider value={viewport}>{children}</ViewportContext.Provider>
      </div>
    </div>
  );
}
