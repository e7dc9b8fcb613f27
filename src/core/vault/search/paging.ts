export interface Paging {
  readonly limit: number;
  readonly offset: number;
}

/** Gives the offset of the next page, or null after the last. */
export function nextOffset({ limit, offset }: Paging, total: number): number | null {
  return offset + limit < total ? offset + limit : null;
}
