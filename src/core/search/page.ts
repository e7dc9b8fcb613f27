export interface Page {
  readonly limit: number;
  readonly offset: number;
}

/** `next` is the offset to go on from. */
export function pageOf<T>(all: readonly T[], { limit, offset }: Page) {
  const end = offset + limit;
  return { items: all.slice(offset, end), total: all.length, next: end < all.length ? end : null };
}
