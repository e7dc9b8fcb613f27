/** For whole numbers. The first use of `toLocaleString` takes 20 ms. */
export function number(count: number): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');
}
