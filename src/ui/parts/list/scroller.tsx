import { createContext, type ComponentChildren, type HTMLAttributes } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';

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

/** What the person may be looking at, and so must stay where it is. */
const ANCHORS = '.signoff-row, .signoff-group-head, .signoff-filters';

/**
 * One scrolling element and the lists in it. It tells them when to look again at what is visible, and holds what is on
 * screen still while heights above it change. Browsers' own scroll anchoring would do that, but iOS has none.
 */
class Viewport {
  readonly lists = new Set<() => void>();
  el: HTMLElement | null = null;

  /** The elements to hold still, each with its distance from the top of the content. */
  private anchors: (readonly [Element, number])[] = [];
  private scrolled = 0;
  private isDue = false;

  /** Starts to follow the element's scrolling and size. Returns the function that stops it. */
  watch(el: HTMLElement): () => void {
    const observe = (win: Window) => {
      let frame = 0;
      // An observer reports only on elements of its own window, and complains when its callback resizes them.
      const observer = new (win as typeof window).ResizeObserver(() => {
        this.holdStill();
        win.cancelAnimationFrame(frame);
        frame = win.requestAnimationFrame(this.update);
      });
      for (const each of [el, ...el.children]) observer.observe(each);
      return () => {
        observer.disconnect();
        win.cancelAnimationFrame(frame);
      };
    };
    let stop = observe(el.win);
    const stopFollowing = el.onWindowMigrated((win) => {
      stop();
      stop = observe(win);
    });
    return () => {
      stop();
      stopFollowing();
    };
  }

  readonly update = (): void => {
    this.holdStill();
    for (const look of this.lists) look();
  };

  /** Schedules one update for all the lists that a render has drawn, before the browser paints. */
  readonly updateSoon = (): void => {
    if (this.isDue) return;
    this.isDue = true;
    queueMicrotask(() => {
      this.isDue = false;
      this.update();
    });
  };

  private holdStill(): void {
    const { el } = this;
    if (!el?.clientHeight) return;
    const { top, bottom } = el.getBoundingClientRect();
    const placeOf = (anchor: Element) => anchor.getBoundingClientRect().top - top + el.scrollTop;
    // The smallest shift is taken, so that a row which grows or moves on screen does not drag the rest along.
    const [shift = 0] = this.anchors
      .filter(([anchor]) => anchor.isConnected)
      .map(([anchor, place]) => placeOf(anchor) - place)
      .sort((a, b) => Math.abs(a) - Math.abs(b));
    // Content that got shorter has already pulled the position back.
    const wasPulled = el.scrollTop < this.scrolled && el.scrollTop + el.clientHeight > el.scrollHeight - 2;
    if (Math.abs(shift) >= 1) el.scrollTop = (wasPulled ? this.scrolled : el.scrollTop) + shift;

    this.scrolled = el.scrollTop;
    // At the very top nothing is held, so that what arrives there is seen.
    this.anchors = [...(this.scrolled > 0 ? el.querySelectorAll(ANCHORS) : [])]
      .filter((anchor) => {
        const edge = anchor.getBoundingClientRect().top;
        return edge >= top && edge < bottom;
      })
      .map((anchor) => [anchor, placeOf(anchor)]);
  }
}
